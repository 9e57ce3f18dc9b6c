"""Typed functions that run templates. No arithmetic lives here."""
