"""The few facts that a trick needs at each step, found by experiment and then proved."""
