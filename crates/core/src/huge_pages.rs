//! Huge pages, for large tables that are read at random. With small pages, TLB misses would take most of their time.

#![doc(hidden)]
#![allow(unsafe_code)]

const HUGE_PAGE: usize = 2 << 20;

/// Asks Linux to use huge pages for the part of a list that has not been touched yet. It does nothing elsewhere.
pub fn advise<T>(list: &mut Vec<T>) {
    let bytes = list.capacity() * size_of::<T>();
    if bytes >= HUGE_PAGE {
        #[cfg(target_os = "linux")]
        {
            let start = list.as_mut_ptr().cast::<std::ffi::c_void>();
            let into_page = start.addr() % rustix::param::page_size();
            let advice = rustix::mm::Advice::LinuxHugepage;
            // SAFETY: the range starts on a page boundary and covers only pages that hold the list's allocation. This
            // advice changes how those pages are backed, and never their contents or whether they are mapped.
            let _ = unsafe { rustix::mm::madvise(start.wrapping_byte_sub(into_page), bytes + into_page, advice) };
        }
    }
}

/// Reserves room for `more` items. The list grows by half instead of doubling, so as to stay near the memory cap.
#[inline(always)]
pub fn reserve<T>(list: &mut Vec<T>, more: usize) {
    #[cold]
    fn grow<T>(list: &mut Vec<T>, more: usize) {
        list.reserve_exact(more + list.len() / 2);
        advise(list);
    }
    if list.capacity() - list.len() < more {
        grow(list, more);
    }
}
