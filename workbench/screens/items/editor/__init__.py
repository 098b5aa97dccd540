"""The editor: a form beside the Reader, whose lists are changed part by part."""
