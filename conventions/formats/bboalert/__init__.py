"""The records of BBOalert, the browser extension that fills in alerts."""
