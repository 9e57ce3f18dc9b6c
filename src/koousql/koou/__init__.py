"""Which endings does an adverb call for?"""
