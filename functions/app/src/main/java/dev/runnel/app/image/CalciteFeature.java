package dev.runnel.app.image;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.reflect.Method;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.graalvm.nativeimage.hosted.Feature;
import org.graalvm.nativeimage.hosted.RuntimeClassInitialization;
import org.graalvm.nativeimage.hosted.RuntimeProxyCreation;
import org.graalvm.nativeimage.hosted.RuntimeReflection;
import org.graalvm.nativeimage.hosted.RuntimeResourceAccess;

/** Tells the native image builder what Calcite's parser, validator and converter reflect on. */
public final class CalciteFeature implements Feature {
  private static final String CALCITE = "org.apache.calcite.";
  private static final String MESSAGES = CALCITE + "runtime.CalciteResource";
  private static final String METHOD_TABLE = CALCITE + "util.BuiltInMethod";
  private static final String CLASS_SUFFIX = ".class";

  /** Classes whose members are looked up, but never called that way. */
  private static final Pattern LOOKED_UP =
      inCalcite(
          "rel\\.metadata\\.(RelMd\\w+|BuiltInMetadata\\$.+|Metadata(Handler)?)|sql2rel\\.StandardConvertletTable");

  /** Messages and exceptions, which are made through their constructors. */
  private static final Pattern CONSTRUCTED =
      inCalcite(
          "runtime\\.(Resources\\$\\w*(Inst|Prop)\\w*|Feature|Calcite(Context)?Exception)"
              + "|sql\\.validate\\.SqlValidatorException");

  private static final Set<String> KEYWORD_RULES =
      Set.of("ReservedFunctionName", "ContextVariable", "NonReservedKeyWord");

  private static Pattern inCalcite(String names) {
    return Pattern.compile(Pattern.quote(CALCITE) + "(" + names + ")");
  }

  @Override
  public void afterRegistration(AfterRegistrationAccess access) {
    RuntimeClassInitialization.initializeAtRunTime(
        "dev.runnel.records.sql",
        "org.apache.calcite",
        "org.codehaus.janino",
        "org.codehaus.commons",
        "org.locationtech",
        "com.yahoo",
        "org.apache.commons.math3",
        "org.apache.commons.dbcp2",
        "org.apache.commons.pool2");
  }

  @Override
  public void beforeAnalysis(BeforeAnalysisAccess access) {
    Class<?> messages = access.findClassByName(MESSAGES);
    RuntimeReflection.register(messages);
    RuntimeReflection.register(messages.getMethods());
    RuntimeProxyCreation.register(messages);
    RuntimeResourceAccess.addResourceBundle(messages.getModule(), MESSAGES);

    Class<?> operators = access.findClassByName(CALCITE + "sql.fun.SqlStdOperatorTable");
    allowLookUps(operators);
    RuntimeReflection.register(operators.getFields());

    Class<?> parser = access.findClassByName(CALCITE + "sql.parser.impl.SqlParserImpl");
    RuntimeReflection.register(parser);
    RuntimeReflection.register(
        Stream.of(parser.getMethods())
            .filter(rule -> KEYWORD_RULES.contains(rule.getName()))
            .toArray(Method[]::new));

    try (ZipFile jar =
        new ZipFile(
            Path.of(messages.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toFile())) {
      registerByName(jar, access);
      registerMethodTable(jar, access);
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException("cannot read Calcite's jar", e);
    }
  }

  private static void registerByName(ZipFile jar, FeatureAccess access) {
    for (String entry :
        jar.stream().map(ZipEntry::getName).filter(name -> name.endsWith(CLASS_SUFFIX)).toList()) {
      String name = entry.substring(0, entry.length() - CLASS_SUFFIX.length()).replace('/', '.');
      if (LOOKED_UP.matcher(name).matches()) {
        allowLookUps(access.findClassByName(name));
      } else if (CONSTRUCTED.matcher(name).matches()) {
        Class<?> type = access.findClassByName(name);
        RuntimeReflection.register(type);
        RuntimeReflection.register(type.getDeclaredConstructors());
      }
    }
  }

  /** The table looks up a member of each class that it names, as soon as any query is planned. */
  private static void registerMethodTable(ZipFile jar, FeatureAccess access) throws IOException {
    try (InputStream table =
        jar.getInputStream(jar.getEntry(METHOD_TABLE.replace('.', '/') + CLASS_SUFFIX))) {
      for (PoolEntry entry : ClassFile.of().parse(table.readAllBytes()).constantPool()) {
        if (entry instanceof ClassEntry named && !named.asInternalName().startsWith("[")) {
          allowLookUps(access.findClassByName(named.asInternalName().replace('/', '.')));
        }
      }
    }
  }

  private static void allowLookUps(Class<?> type) {
    RuntimeReflection.register(type);
    RuntimeReflection.registerAllMethods(type);
    RuntimeReflection.registerAllDeclaredMethods(type);
    RuntimeReflection.registerAllDeclaredConstructors(type);
    RuntimeReflection.registerAllFields(type);
  }
}
