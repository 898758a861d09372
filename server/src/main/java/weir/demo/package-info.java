/// The made-up world around `weir demo`: programs that send records, and an API that takes them.
@NullMarked
package weir.demo;

import org.jspecify.annotations.NullMarked;
