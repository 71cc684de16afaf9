"""All that writes: joining, filling the queue, dealing tasks, answering and settling."""
