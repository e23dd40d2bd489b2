"""What people are handed: tables of sites, trees, the site, reports, amendments and exports."""
