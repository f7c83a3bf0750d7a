/** Made by `plugins/built-ins.ts`. */
declare module "virtual:built-ins" {
  const programs: (Omit<import("./types").BuiltIn, "compiled"> & {
    machine: string;
    base64: string;
  })[];
  export default programs;
}
