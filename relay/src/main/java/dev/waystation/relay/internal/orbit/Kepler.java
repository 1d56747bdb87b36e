package dev.waystation.relay.internal.orbit;

import dev.waystation.protocol.relay.Vec3;
import dev.waystation.relay.Motion;
import org.jspecify.annotations.Nullable;

/**
 * Two-body motion in universal variables. With β = 2μ/r − v² and Gₙ = sⁿ·cₙ(βs²), where cₙ are Stumpff's functions, the
 * time at anomaly s is r·G₁ + (r⋅v)·G₂ + μ·G₃. Its slope is the radius, so it only rises and a bracket always holds.
 */
public final class Kepler {
    private static final int MAX_ITERATIONS = 200;
    /** Small enough for a second-order shift of the G functions to be exact to the last bit. */
    private static final double LAST_STEP = 1e-6;
    /** Below this |βs²| the closed forms cancel, and the series is quicker too. */
    private static final double SERIES_LIMIT = 1;
    /** The sinh of the hyperbolic anomaly beyond which a flyby is taken in legs. */
    private static final double FAR_OUT = 10;
    /** A leg's share of the time to the closest point of a straight line. */
    private static final double LEG_SHARE = 0.875;

    private static final double[] C2_SERIES = inverseFactorials(2);
    private static final double[] C3_SERIES = inverseFactorials(3);

    private final double mu;
    private final double radius;
    private final double beta;
    private double g1;
    private double g2;
    private double g3;

    private Kepler(double mu, double radius, double beta) {
        this.mu = mu;
        this.radius = radius;
        this.beta = beta;
    }

    public static @Nullable Motion step(Vec3 r, Vec3 v, double mu, double seconds) {
        double radius = r.length();
        double beta = 2 * mu / radius - v.dot(v);
        if (!(mu > 0 && Double.isFinite(radius) && Double.isFinite(beta) && Double.isFinite(seconds))) {
            return null;
        }
        double dt = seconds;
        if (beta > 0) {
            double period = 2 * Math.PI * mu / (beta * Math.sqrt(beta));
            if (Math.abs(dt) > period / 2) {
                dt -= period * Math.rint(dt / period);
            }
        }
        if (dt == 0) {
            return new Motion(r, v);
        }
        Kepler orbit = new Kepler(mu, radius, beta);
        double leg = beta < 0 ? orbit.firstLeg(r, v, dt) : dt;
        Motion motion = orbit.advance(r, v, leg);
        return motion == null || leg == dt ? motion : step(motion.r(), motion.v(), mu, dt - leg);
    }

    /**
     * How much of a step on a hyperbola to take at once. From far out, the terms for the way in and the way out are huge
     * and all but cancel, so a flyby is approached in legs that each cover most of what is left.
     */
    private double firstLeg(Vec3 r, Vec3 v, double dt) {
        double eta = r.dot(v);
        double momentumSquared = radius * radius * v.dot(v) - eta * eta;
        double sinhSquared = -beta * eta * eta / (mu * mu - beta * momentumSquared);
        double leg = -LEG_SHARE * eta / v.dot(v);
        boolean passesLeg = leg / dt > 0 && leg / dt < 1;
        return passesLeg && sinhSquared > FAR_OUT * FAR_OUT ? leg : dt;
    }

    private @Nullable Motion advance(Vec3 r, Vec3 v, double dt) {
        // Going back in time is going forward with the velocity reversed.
        double sign = Math.signum(dt);
        double eta = sign * r.dot(v);
        if (!solve(eta, Math.abs(dt))) {
            return null;
        }
        double newRadius = radius + eta * g1 + (mu - beta * radius) * g2;
        double f = 1 - mu * g2 / radius;
        double g = sign * (radius * g1 + eta * g2);
        double fDot = -sign * mu * g1 / (newRadius * radius);
        double gDot = 1 - mu * g2 / newRadius;
        Vec3 newR = combine(f, r, g, v);
        Vec3 newV = combine(fDot, r, gDot, v);
        return newR == null || newV == null ? null : new Motion(newR, newV);
    }

    /** Halley's method, bisecting whenever it leaves the bracket or stalls. Leaves the G functions at the root. */
    private boolean solve(double eta, double dt) {
        double zeta = mu - beta * radius;
        double root = Math.sqrt(Math.abs(beta));
        double low = 0;
        double high = beta > 0 ? 2 * Math.PI / root : Double.POSITIVE_INFINITY;
        double s = firstGuess(root, dt);
        double lastStep = Double.POSITIVE_INFINITY;
        for (int i = 0; i < MAX_ITERATIONS; i++) {
            evaluate(s, root);
            double g0 = 1 - beta * g2;
            double error = radius * g1 + eta * g2 + mu * g3 - dt;
            double slope = radius + eta * g1 + zeta * g2;
            double curve = eta * g0 + zeta * g1;
            double step = -error * slope / (slope * slope - error * curve / 2);
            double size = Math.abs(step);
            boolean close = size <= LAST_STEP * s
                    && size * Math.abs(curve) <= LAST_STEP * slope
                    && Math.abs(error) <= 2 * size * slope;
            if (close || high - low <= 2 * Math.ulp(s)) {
                double shift = close ? step : 0;
                g2 += shift * (g1 + shift * g0 / 2);
                g1 += shift * (g0 - shift * beta * g1 / 2);
                return true;
            }
            if (error < 0) {
                low = s;
            } else {
                high = s;
            }
            double next = s + step;
            if (!(next > low && next < high && size <= lastStep / 2)) {
                next = Double.isInfinite(high) ? 2 * s : (low + high) / 2;
            }
            lastStep = Math.abs(next - s);
            s = next;
        }
        return false;
    }

    private double firstGuess(double root, double dt) {
        double straight = dt / radius;
        if (straight * root < 1) {
            return straight;
        }
        return beta > 0 ? beta * dt / mu : Math.log1p(2 * root * straight) / root;
    }

    private void evaluate(double s, double root) {
        double z = beta * s * s;
        if (Math.abs(z) < SERIES_LIMIT) {
            g2 = s * s * series(C2_SERIES, z);
            g3 = s * s * s * series(C3_SERIES, z);
            g1 = s - beta * g3;
            return;
        }
        double half = root * s / 2;
        double sine = (beta > 0 ? Math.sin(half) : Math.sinh(half)) / root;
        g1 = 2 * sine * (beta > 0 ? Math.cos(half) : Math.cosh(half));
        g2 = 2 * sine * sine;
        g3 = (s - g1) / beta;
    }

    private static double series(double[] coefficients, double z) {
        double sum = 0;
        for (int i = coefficients.length - 1; i >= 0; i--) {
            sum = coefficients[i] - z * sum;
        }
        return sum;
    }

    /** 1/n!, 1/(n+2)! and so on. */
    private static double[] inverseFactorials(int n) {
        double[] terms = new double[9];
        double factorial = n == 2 ? 2 : 6;
        for (int i = 0; i < terms.length; i++) {
            terms[i] = 1 / factorial;
            factorial *= (n + 2.0 * i + 1) * (n + 2.0 * i + 2);
        }
        return terms;
    }

    private static @Nullable Vec3 combine(double a, Vec3 r, double b, Vec3 v) {
        double x = a * r.x() + b * v.x();
        double y = a * r.y() + b * v.y();
        double z = a * r.z() + b * v.z();
        return Double.isFinite(x * x + y * y + z * z) ? new Vec3(x, y, z) : null;
    }
}
