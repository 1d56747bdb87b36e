package dev.waystation.router.client.web.internal.compiler;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.MethodDescriptor;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.ValueType;
import org.teavm.model.emit.ProgramEmitter;
import org.teavm.model.emit.ValueEmitter;
import org.teavm.vm.spi.TeaVMHost;
import org.teavm.vm.spi.TeaVMPlugin;

/** Gives each method that {@link Replacements} names a new body. It runs in the compiler. */
public final class MethodReplacer implements TeaVMPlugin, ClassHolderTransformer {
    private final Method[] replacements = Arrays.stream(Replacements.class.getDeclaredMethods())
            .filter(method -> method.isAnnotationPresent(Replaces.class))
            .toArray(Method[]::new);

    @Override
    public void install(TeaVMHost host) {
        host.add(this);
    }

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        for (Method replacement : replacements) {
            if (replacement.getAnnotation(Replaces.class).value().getName().equals(type.getName())) {
                replace(type, descriptorOf(replacement), context);
            }
        }
        for (Replacements.Unsupported unsupported : Replacements.UNSUPPORTED) {
            if (unsupported.type().getName().equals(type.getName())) {
                type.getMethods().stream()
                        .filter(method -> unsupported.methods().contains(method.getName()))
                        .forEach(method -> refuse(method, unsupported.reason(), context));
            }
        }
    }

    private static void refuse(MethodHolder method, String reason, ClassHolderTransformerContext context) {
        ProgramEmitter body = ProgramEmitter.create(method, context.getHierarchy());
        body.construct(UnsupportedOperationException.class, body.constant(reason))
                .raise();
    }

    private static void replace(ClassHolder type, MethodDescriptor descriptor, ClassHolderTransformerContext context) {
        MethodHolder original = type.getMethod(descriptor);
        if (original == null) {
            throw new IllegalStateException(type.getName() + " has no " + descriptor
                    + "; waystation-router-client-web must have the same version as the client");
        }
        ProgramEmitter body = ProgramEmitter.create(original, context.getHierarchy());
        ValueEmitter[] arguments = IntStream.range(0, descriptor.parameterCount())
                .mapToObj(i -> body.var(i + 1, descriptor.parameterType(i)))
                .toArray(ValueEmitter[]::new);
        body.invoke(new MethodReference(Replacements.class.getName(), descriptor), arguments)
                .returnValue();
    }

    private static MethodDescriptor descriptorOf(Method method) {
        ValueType[] signature = new ValueType[method.getParameterCount() + 1];
        Arrays.setAll(
                signature,
                i -> ValueType.parse(
                        i < method.getParameterCount() ? method.getParameterTypes()[i] : method.getReturnType()));
        return new MethodDescriptor(method.getName(), signature);
    }
}
