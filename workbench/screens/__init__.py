"""A package for each area of the navigation, with its URLs, views and forms."""
