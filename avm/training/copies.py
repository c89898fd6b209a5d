from avm.data.cleaning import copies_of as copies_of
