"""The api service: JSON in `routes`, the family's app in `pages`, and the WebDAV `inbox`.

Pages only read. Their forms call the JSON routes, so whatever the app can do, a script can.
"""
