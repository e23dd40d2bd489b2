// The compiler puts an ordinance in place of this file: see `ordc.generate.packing`.

export const PACKED = "";
