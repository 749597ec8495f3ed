"""Liverpool's `hard`: it values each choice by rough odds of making the contract."""
