package weir.cli;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/// Copies a jar, with its classes in a format that the JVM's ahead-of-time cache takes. The
/// launcher does this for picocli, whose Java 5 classes would otherwise be read and verified at
/// every start.
public final class CacheableJar {
  private static final ClassTransform TO_JAVA_8 =
      ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
          .andThen((copy, part) ->
              copy.with(
                  part instanceof ClassFileVersion
                      ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0)
                      : part));

  private CacheableJar() {}

  /// Takes the jar, which must also be on the class path, and where to put the copy.
  public static void main(String[] args) throws IOException {
    var classes = ClassFile.of(ClassFile.StackMapsOption.GENERATE_STACK_MAPS);
    try (var jar = FileSystems.newFileSystem(Files.copy(Path.of(args[0]), Path.of(args[1])));
        var files = Files.walk(jar.getPath("/"))) {
      for (var file : files.filter(CacheableJar::isClass).toList()) {
        Files.write(file, classes.transformClass(classes.parse(file), TO_JAVA_8));
      }
    }
  }

  private static boolean isClass(Path file) {
    return file.toString().endsWith(".class") && !file.startsWith("/META-INF");
  }
}
