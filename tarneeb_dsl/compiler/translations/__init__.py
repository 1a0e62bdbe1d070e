"""Translations of the words of rules files, in gettext catalogues."""
