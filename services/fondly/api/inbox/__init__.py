"""The WebDAV inbox, where phones' sync apps leave pictures overnight."""
