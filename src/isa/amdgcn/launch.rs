//! What a file says about how its kernels are launched: descriptors, register settings and metadata.

use crate::{
    isa::operands::{fingerprint, first_word, integer},
    model::Header,
};
use foldhash::HashMap;

/// Directives of a kernel descriptor that follow from register allocation.
const FOLLOWING: [&str; 4] = ["next_free_", "reserve_", "accum_offset", "inst_pref"];

const ON_BY_DEFAULT: [&str; 6] =
    ["float_", "dx10_clamp", "ieee_mode", "memory_ordered", "workgroup_processor_mode", "system_sgpr_workgroup_id_x"];

/// Each stage's `RSRC1`, by its number in words. Its lowest ten bits count registers, and the rest are modes.
const MODES: [i64; 7] = [0x2e12, 0x2c0a, 0x2c4a, 0x2c8a, 0x2cca, 0x2d0a, 0x2d4a];
/// The two sizes of scratch rings, and LLVM's two counts of spills.
const COUNTS: [i64; 4] = [0x2e18, 0xa1ba, 1, 2];

/// A directive of a kernel descriptor, without its `.amdhsa_`.
pub fn descriptor(header: &mut Header, name: &str, value: &str) {
    match name {
        "group_segment_fixed_size" => header.resources.shared_bytes = value.parse().ok(),
        "private_segment_fixed_size" => header.resources.stack_bytes = value.parse().ok(),
        "kernel" | "code_object_version" => {}
        // Releases differ in which of the directives that are off they spell out.
        _ if value == "0" && !ON_BY_DEFAULT.iter().any(|prefix| name.starts_with(prefix))
            || FOLLOWING.iter().any(|prefix| name.starts_with(prefix)) => {}
        _ => _ = header.attributes.insert(name.into(), value.into()),
    }
}

pub fn has_descriptor(header: &Header) -> bool {
    header.attributes.contains_key("float_denorm_mode_32")
}

/// How Mesa and PAL set up a kernel or shader, in place of a descriptor.
#[derive(Default)]
pub struct Settings<'t> {
    is_in_config: bool,
    /// From `.AMDGPU.config`: a register's address, then its value.
    words: Vec<i64>,
    /// From `.amd_kernel_code_t`.
    switches: Vec<&'t str>,
}

impl<'t> Settings<'t> {
    /// A line before a function's first instruction.
    pub fn line(&mut self, code: &'t str) {
        match first_word(code) {
            (".section", name) => self.is_in_config = name.starts_with(".AMDGPU.config"),
            (".text", _) => self.is_in_config = false,
            (".long", word) if self.is_in_config => self.words.extend(integer(word)),
            (name, value) if (name.starts_with("enable_") || name == "float_mode") && value != "= 0" => self.switches.push(code),
            _ => {}
        }
    }

    pub fn apply(self, header: &mut Header) {
        header.attributes.extend(self.words.chunks_exact(2).filter_map(|pair| setting(pair[0] / 4, pair[1])));
        header
            .attributes
            .extend((!self.switches.is_empty()).then(|| Header::stated("launch settings", self.switches.join(", "))));
    }
}

fn setting(register: i64, value: i64) -> Option<(String, String)> {
    let value = if MODES.contains(&register) { value & !0x3ff } else { value };
    (!COUNTS.contains(&register)).then(|| Header::stated(&format!("register {register:#x}"), format!("{value:#x}")))
}

/// The YAML of `.amdgpu_metadata` and `.amdgpu_pal_metadata`, which LLVM prints with its keys in alphabetical order.
#[derive(Default)]
pub struct Metadata<'t> {
    kernels: HashMap<&'t str, Described>,
    /// The kernel whose `.symbol` is still to come.
    open: Described,
    /// The key of the list that is being read.
    list: &'t str,
    argument: Vec<&'t str>,
    formats: String,
    registers: Vec<(String, String)>,
}

#[derive(Default)]
struct Described {
    bounds: Vec<(String, String)>,
    arguments: Vec<String>,
    prints: bool,
}

impl<'t> Metadata<'t> {
    pub fn line(&mut self, line: &'t str) {
        let item = line.trim_start_matches("- ");
        let Some((key, value)) = item.split_once(':').filter(|_| self.list != "amdhsa.printf" || item == line) else {
            return self.item(item);
        };
        self.list = key;
        match (key, value.trim()) {
            (".max_flat_workgroup_size" | ".reqd_workgroup_size", value) => {
                self.open.bounds.push((key[1..].into(), value.into()))
            }
            (".address_space" | ".offset" | ".size", value) => self.argument.push(value),
            (".value_kind", kind) => {
                // Releases differ in which hidden arguments they list, and the code shows which it reads.
                self.open.arguments.extend((!kind.starts_with("hidden_")).then(|| format!("{kind} {}", self.argument.join(" "))));
                self.open.prints |= kind == "hidden_printf_buffer";
                self.argument.clear();
            }
            (".symbol", name) => _ = self.kernels.insert(name.trim_end_matches(".kd"), std::mem::take(&mut self.open)),
            (_, value) => {
                let register = integer(first_word(key.trim_start_matches('\'')).0).zip(integer(value));
                self.registers.extend(register.and_then(|(register, value)| setting(register, value)));
            }
        }
    }

    fn item(&mut self, item: &str) {
        match (self.list, self.open.bounds.last_mut()) {
            ("amdhsa.printf", _) => self.formats += item,
            (".reqd_workgroup_size", Some((_, sides))) => *sides = format!("{sides} {item}").trim().into(),
            _ => {}
        }
    }

    pub fn apply(&mut self, header: &mut Header) {
        header.attributes.extend(self.registers.iter().cloned());
        let Some(kernel) = self.kernels.remove(&*header.symbol) else { return };
        header.attributes.extend(kernel.bounds);
        header.attributes.extend([Header::stated("arguments", kernel.arguments.join(", "))]);
        header.attributes.extend(kernel.prints.then(|| Header::stated("printf formats", fingerprint(&self.formats))));
    }
}
