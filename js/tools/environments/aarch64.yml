# A cross compiler and an emulator, to test the NEON kernels on an x86 machine.
channels: [conda-forge, nodefaults]
dependencies:
  - gxx_impl_linux-aarch64=15.2.0
  - qemu-execve-aarch64=10.2.2
