// The compiler puts an ordinance in place of this file: see `ordc.backends.checkers.packing`.

export const PACKED = "";
