"""Turns requests into responses, with one file for each page or group of pages."""
