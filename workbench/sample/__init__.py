"""The sample: an invented survey, with work waiting in every queue."""
