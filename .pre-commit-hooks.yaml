- id: ordc-fmt
  name: ordc fmt
  description: Give ordinance sources the standard layout, changing no word.
  entry: ordc fmt
  language: python
  files: \.ord$
- id: ordc-check
  name: ordc check
  description: Find broken references and other faults in ordinance sources.
  entry: python -m ordc.cli.hook check
  language: python
  files: \.ord$
- id: ordc-test
  name: ordc test
  description: Run the examples in ordinance sources.
  entry: python -m ordc.cli.hook test
  language: python
  files: \.ord$
