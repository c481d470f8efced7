"""geom timed beside its peers, with every timed answer checked.

python -m benchmarks.data      fetch the public fonts, icons and maps
python -m benchmarks           the table of times; --page writes it into docs/speed.md
python -m benchmarks.scaling   time and memory at n and 10n, on awkward shapes
python -m benchmarks.robustness   refusals, Ctrl-C, failed allocations, leaks and threads
python -m benchmarks.corpus    every glyph and icon, through the arrangement
"""
