export const tryPanel = () => ({ name: "Try a site" });
