"""An ordinance for other programs: its words as Word or Akoma Ntoso, and its rules as DMN."""
