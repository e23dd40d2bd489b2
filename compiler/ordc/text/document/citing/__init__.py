"""From prose to citations: the words that mention a provision, then what each mention points to."""
