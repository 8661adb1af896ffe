//! Symbols: what they are called in source, and which parts of them change from build to build.

use cpp_demangle::{DemangleOptions, Symbol};
use std::borrow::Cow;

/// The name as it was written, or the symbol itself if it is not a C++ one.
pub fn demangle(symbol: &str) -> String {
    let mangled = match symbol.find("__Z") {
        Some(at) if symbol.starts_with("__nv_static_") => &symbol[at + 1..],
        _ => symbol,
    };
    let parsed = mangled.starts_with("_Z").then(|| Symbol::new(mangled).ok()).flatten();
    parsed.and_then(|parsed| parsed.demangle_with_options(&DemangleOptions::new()).ok()).unwrap_or_else(|| symbol.to_owned())
}

/// The symbol without the hashes of the source path that nvcc gives to anonymous namespaces and statics.
pub fn without_hashes(symbol: &str) -> Cow<'_, str> {
    let mut symbol = Cow::Borrowed(symbol);
    // `__nv_static_27__b5a1c9d0_4_k_cu_0f6b2e11_name`: the number is the length of the module's id.
    if let Some(rest) = symbol.strip_prefix("__nv_static_")
        && let Some((length, rest)) = rest.split_once('_')
        && let Some(name) = length.parse().ok().and_then(|length: usize| rest.get(length.checked_add(1)?..))
    {
        symbol = Cow::Owned(name.to_owned());
    }
    for marker in ["_GLOBAL__N_", "_INTERNAL_"] {
        let mut from = 0;
        while let Some(at) = symbol[from..].find(marker).map(|at| from + at) {
            from = at + marker.len();
            // The length before a mangled name may follow a digit that ends the previous name.
            let digits = symbol[..at].bytes().rev().take(3).take_while(u8::is_ascii_digit).count();
            let span = (1..=digits).rev().find_map(|digits| {
                let end = at + symbol[at - digits..at].parse::<usize>().ok()?;
                (end >= from && end < symbol.len() && symbol.is_char_boundary(end)).then_some(at - digits..end)
            });
            if let Some(span) = span {
                let plain = format!("{}{marker}", marker.len());
                from = span.start + plain.len();
                symbol.to_mut().replace_range(span, &plain);
            }
        }
    }
    symbol
}

/// A function's symbol as its callers name it.
pub fn as_called(symbol: &str) -> Cow<'_, str> {
    without_hashes(symbol.trim_matches('"'))
}

/// The function's own name, from its symbol.
pub fn base_of(symbol: &str) -> String {
    base(&demangle(symbol)).to_owned()
}

/// The demangled name without per-build hashes or the version tags of CUB, Thrust and libcu++.
pub fn without_versions(symbol: &str) -> String {
    without_tags(&demangle(&without_hashes(symbol)))
}

fn without_tags(name: &str) -> String {
    let is_tag = |part: &str| {
        let versioned = ["CUB_", "THRUST_", "_V_", "__"].iter().filter_map(|prefix| part.strip_prefix(prefix));
        part == "_INTERNAL_" || versioned.into_iter().any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let mut out = String::with_capacity(name.len());
    for piece in name.split_inclusive("::") {
        let scope = piece.strip_suffix("::").unwrap_or_default();
        let start = scope.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_').len();
        out += if is_tag(&scope[start..]) { &piece[..start] } else { piece };
    }
    out
}

/// For a kernel made from a lambda, its name without the numbers that change when another lambda is inserted.
pub fn lambda_family(symbol: &str) -> Option<String> {
    if !symbol.contains("Ul") && !symbol.contains("__nv_dl_tag") {
        return None;
    }
    let name = without_versions(symbol);
    let mut family = String::with_capacity(name.len());
    let mut rest = name.as_str();
    // `{lambda(int)#2}`, and the `(unsigned int)2` that ends an extended lambda's tag.
    let markers: &[&str] = if name.contains("__nv_dl_tag") { &["#", ", (unsigned int)"] } else { &["#"] };
    while let Some(at) = markers.iter().filter_map(|marker| Some(rest.find(marker)? + marker.len())).min() {
        family += &rest[..at];
        rest = rest[at..].trim_start_matches(|c: char| c.is_ascii_digit());
    }
    (!family.is_empty()).then(|| family + rest)
}

/// The function's own name: no return type, scopes, template arguments or parameters.
pub fn base(name: &str) -> &str {
    let (mut depth, mut start, mut end) = (0usize, 0, None);
    for (at, c) in name.char_indices() {
        match c {
            '(' if depth == 0 && at > start => return &name[start..end.unwrap_or(at)],
            '<' | '(' | '{' => {
                end = end.or((depth == 0).then_some(at));
                depth += 1;
            }
            '>' | ')' | '}' => depth = depth.saturating_sub(1),
            ' ' | ':' if depth == 0 => (start, end) = (at + 1, None),
            _ => {}
        }
    }
    &name[start..end.unwrap_or(name.len())]
}

pub fn without_parameters(name: &str) -> &str {
    let mut depth = 0;
    let parameters = name.ends_with(')').then(|| {
        name.rfind(|c| {
            depth += i32::from(c == ')') - i32::from(c == '(');
            depth == 0
        })
    });
    &name[..parameters.flatten().unwrap_or(name.len())]
}

/// Whether asking for the architecture `wanted` selects `arch`: `sm_90` takes in `sm_90a`.
pub fn takes_in(wanted: &str, arch: &str) -> bool {
    arch == wanted || arch.starts_with("sm_") && arch.trim_end_matches(char::is_alphabetic) == wanted
}

/// The name cut to `width` characters. Parameters go first, then the middle of the template arguments.
pub fn shorten(name: &str, width: usize) -> Cow<'_, str> {
    if name.chars().count() <= width {
        return name.into();
    }
    let name = &without_tags(without_parameters(name));
    let own = base(name);
    let from_base = &name[own.as_ptr().addr() - name.as_ptr().addr()..];
    shorten_middle(if name.chars().count() <= width { name } else { from_base }, width).into_owned().into()
}

/// Any text cut to `width` characters, keeping its start and its end.
pub fn shorten_middle(text: &str, width: usize) -> Cow<'_, str> {
    let (length, tail) = (text.chars().count(), width / 4);
    if length <= width {
        return text.into();
    }
    text.chars()
        .take(width.saturating_sub(tail + 1))
        .chain(['…'])
        .chain(text.chars().skip(length - tail))
        .collect::<String>()
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashes_go_and_the_symbol_still_demangles() {
        let symbol = "_ZN36_GLOBAL__N__8e1f0a3c_4_k_cu_3fbe0e1d5scaleEPf";
        assert_eq!(without_hashes(symbol), "_ZN11_GLOBAL__N_5scaleEPf");
        assert_eq!(without_hashes("__nv_static_25__8e1f0a3c_4_k_cu_3fbe0e1d__Z5scalePf"), "_Z5scalePf");
    }

    #[test]
    fn version_tags_go() {
        assert_eq!(without_versions("_ZN3cub17CUB_200700_900_NS11EmptyKernelIvEEvv"), "void cub::EmptyKernel<void>()");
    }

    #[test]
    fn base_names() {
        assert_eq!(base("void cub::detail::Reduce<a::b<int>, (c)1>(int*)"), "Reduce");
        assert_eq!(base("(anonymous namespace)::scale(float*)"), "scale");
        assert_eq!(base("plain"), "plain");
    }

    #[test]
    fn shortening_keeps_the_base_name() {
        assert_eq!(shorten("void ns::gemm<16>(float const*, float*)", 20), "void ns::gemm<16>");
        assert_eq!(shorten("void ns::gemm<aaaaaaaaaaaaaaaaaaaa, 16>(float*)", 16), "gemm<aaaaaa… 16>");
    }
}
