"""How much input is accepted. Each limit is far above any real thread."""

#: Of one file, after decompression.
MAX_BYTES = 512 * 2**20
#: Of one call to `read`.
MAX_COMMENTS = 1_000_000
#: Of one comment.
MAX_CHARACTERS = 1_000_000
