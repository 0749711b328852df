"""Speed and memory beside the peers. docs/benchmarks.md describes each part."""
