// Answers lines of "FIELD X Y NUMBER" as languages_driver.py describes.
include!("fields.rs");

const MAKE_UNDEFINED: usize = 0x4d43_0001;
const MAKE_DEFINED: usize = 0x4d43_0002;
const COUNT_ERRORS: usize = 0x1201;

/// A request to valgrind, in the form that valgrind.h gives. On a real CPU it does nothing.
#[allow(unused_mut, unused_variables)]
fn valgrind(request: usize, bytes: &[u8]) -> usize {
    let arguments = [request, bytes.as_ptr() as usize, bytes.len(), 0, 0, 0];
    let mut result = 0;
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::asm!(
            "rol rdi, 3; rol rdi, 13; rol rdi, 61; rol rdi, 51; xchg rbx, rbx",
            in("rax") arguments.as_ptr(),
            inout("rdx") result,
        );
    }
    result
}

fn secret(hex: &str) -> Vec<u8> {
    let byte = |i| u8::from_str_radix(&hex[2 * i..2 * i + 2], 16).unwrap();
    let bytes: Vec<u8> = (0..hex.len() / 2).map(byte).collect();
    valgrind(MAKE_UNDEFINED, &bytes);
    bytes
}

fn main() {
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let words: Vec<&str> = line.split(' ').collect();
        let [x, y, number] = [1, 2, 3].map(|i| secret(words[i]));
        let mut errors = valgrind(COUNT_ERRORS, &[]);
        FIELDS[words[0].parse::<usize>().unwrap()](&x, &y, &number, &mut |name, call| {
            let result = call();
            let before = std::mem::replace(&mut errors, valgrind(COUNT_ERRORS, &[]));
            valgrind(MAKE_DEFINED, &result);
            print!(" {name}:{}:", errors - before);
            result.iter().for_each(|byte| print!("{byte:02x}"));
        });
        println!();
    }
}
