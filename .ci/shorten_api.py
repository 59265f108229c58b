"""Makes the output of cargo-public-api easy to read, and blind to which private module holds an item."""

import re
import sys

# The methods of these say nothing that the line of their `impl` does not.
DERIVED = re.compile(r"::(clone|fmt|eq|hash<.*>|cmp|partial_cmp|default)\(")

# Of the traits that the compiler implements, only Send and Sync are promised.
UNPROMISED = re.compile(
    r"::(StructuralPartialEq|Freeze|Unpin|UnsafeUnpin|UnwindSafe|RefUnwindSafe) for"
)

for line in sys.stdin:
    if not DERIVED.search(line) and not UNPROMISED.search(line):
        print(re.sub(r"\b(wayfare\w*|core|alloc|std)::([a-z_]+::)*", "", line), end="")
