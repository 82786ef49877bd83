//! Apple II disks.
