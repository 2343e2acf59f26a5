//! Large lists in large pages. HashLife reads all over its memory, and with small pages waits mostly for the page table.
#![allow(unsafe_code)]

const LARGE_PAGE: usize = 2 << 20;

/// Makes sure of room for `more`, growing by half and not doubling, so as to stay near the memory cap.
#[inline(always)]
pub(super) fn make_room<T>(list: &mut Vec<T>, more: usize) {
    #[cold]
    fn grow<T>(list: &mut Vec<T>, more: usize) {
        list.reserve_exact(more + list.len() / 2);
        advise(list);
    }
    if list.capacity() - list.len() < more {
        grow(list, more);
    }
}

/// Asks for large pages for what has not been touched yet. Only Linux needs asking.
pub(super) fn advise<T>(list: &mut Vec<T>) {
    let bytes = list.capacity() * size_of::<T>();
    if bytes >= LARGE_PAGE {
        #[cfg(target_os = "linux")]
        {
            let start = list.as_mut_ptr().cast::<std::ffi::c_void>();
            let into_page = start.addr() % rustix::param::page_size();
            let advice = rustix::mm::Advice::LinuxHugepage;
            // SAFETY: the range is the pages that hold the list, and this advice changes nothing in them.
            let _ = unsafe { rustix::mm::madvise(start.wrapping_byte_sub(into_page), bytes + into_page, advice) };
        }
    }
}
