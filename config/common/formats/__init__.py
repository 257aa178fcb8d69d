"""Django's formats for a language, where Tercet's differ. See FORMAT_MODULE_PATH."""
