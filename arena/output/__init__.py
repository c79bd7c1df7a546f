"""Tables, exports, narration and the report."""
