"""The Textual app. It draws session state and sends commands."""
