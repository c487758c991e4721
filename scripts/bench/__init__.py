"""The benchmark. Run it from the checkout with `python -m scripts.bench`."""
