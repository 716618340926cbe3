module gangway

go 1.26
