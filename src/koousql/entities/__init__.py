"""How hard is a named-entity corpus, and why?"""
