// The command line of every adapter.
#include "adapter.h"

#include <malloc.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <sstream>

namespace {
const char* const usage = "usage: run SCENE --duration D --rate R --channels a,b | bench SCENE "
                          "--duration D [--threads N] [--limit WALL_SECONDS]\n"
                          "       [--step S] [--tuning stock|game|exact] [--scale UNITS_PER_METRE] "
                          "[--slab 1] [--smooth 1] [knobs at the top of the peer's source]";

// An engine, plus what its user would add by hand: air drag, spin damping, springs and a static
// friction coefficient.
struct Simulation {
    Scene scene, scaled;
    std::unique_ptr<Engine> engine;
    std::vector<int> dragged, springs;
    bool sticks = false;

    Simulation(const std::string& path, const Options& options)
        : scene(read_scene(path, options, 1)),
          scaled(read_scene(path, options, options.number("scale", 1))) {
        malloc_trim(0);
        std::ofstream("/proc/self/clear_refs")
            << 5; // this process's peak memory now leaves out the JSON parser
        engine = make_engine(scaled, options);
        for (int i = 0; i < int(scene.bodies.size()); ++i) {
            const Body& body = scene.bodies[i];
            if (body.drag || body.spin_drag || body.angular_damping) {
                dragged.push_back(i);
            }
            sticks |= body.static_friction != body.friction;
        }
        for (int i = 0; i < int(scene.joints.size()); ++i) {
            if (scene.joints[i].type == "spring" && !engine->has_springs()) {
                springs.push_back(i);
            }
        }
    }

    State state(int body) const {
        if (body < 0) {
            return {Vector::Zero(), Turn::Identity(), Vector::Zero(), Vector::Zero()};
        }
        if (scene.bodies[body].motion == Motion::fixed) {
            return scene.bodies[body].start;
        }
        const State s = engine->state(body);
        return {s.center / scaled.scale, s.turn.normalized(), s.velocity / scaled.scale, s.omega};
    }

    std::vector<State> states() const {
        std::vector<State> all;
        for (int i = 0; i < int(scene.bodies.size()); ++i) {
            all.push_back(state(i));
        }
        return all;
    }

    Vector point(int body, const Vector& local) const {
        const State s = state(body);
        return body < 0 ? local : Vector(scene.bodies[body].origin(s) + s.turn * local);
    }

    void push(int body, const Vector& force, const Vector& torque) {
        if (body >= 0) {
            engine->push(body, scaled.scale * force, scaled.scale * scaled.scale * torque);
        }
    }

    void step() {
        for (int i : dragged) {
            const Body& body = scene.bodies[i];
            const State s = state(i);
            const Vector flow = scene.wind - s.velocity;
            const double r = body.half.x(), air = scene.air_density / 2;
            push(i, air * body.drag * M_PI * r * r * flow.norm() * flow,
                 -(body.angular_damping + air * body.spin_drag * std::pow(r, 5) * s.omega.norm()) *
                     s.omega);
        }
        for (int i : springs) {
            const Joint& joint = scene.joints[i];
            const State a = state(joint.a), b = state(joint.b);
            const Vector pa = point(joint.a, joint.anchor_a), pb = point(joint.b, joint.anchor_b),
                         n = (pb - pa).normalized();
            const double rate = n.dot(b.velocity + b.omega.cross(pb - b.center) - a.velocity -
                                      a.omega.cross(pa - a.center));
            const Vector force =
                (joint.stiffness * ((pb - pa).norm() - joint.length) + joint.damping * rate) * n;
            push(joint.a, force, (pa - a.center).cross(force));
            push(joint.b, -force, force.cross(pb - b.center));
        }
        if (sticks) { // scene-wide, which is enough for one box on one slope
            const std::vector<State> all = states();
            const bool still = std::all_of(all.begin(), all.end(),
                                           [](const State& s) { return s.velocity.norm() < 1e-4; });
            for (int i = 0; i < int(all.size()); ++i) {
                engine->set_friction(i, still ? scene.bodies[i].static_friction
                                              : scene.bodies[i].friction);
            }
        }
        engine->step();
    }

    std::pair<double, Vector> energy_and_momentum() const {
        double energy = 0;
        Vector momentum = Vector::Zero();
        for (int i = 0; i < int(scene.bodies.size()); ++i) {
            const Body& body = scene.bodies[i];
            if (body.motion != Motion::dynamic) {
                continue;
            }
            const State s = state(i);
            const Vector own = s.turn * (body.inertia() * (s.turn.conjugate() * s.omega));
            energy += body.mass * (s.velocity.squaredNorm() / 2 - scene.gravity.dot(s.center)) +
                      own.dot(s.omega) / 2;
            momentum += own + body.mass * s.center.cross(s.velocity);
        }
        for (const Joint& joint : scene.joints) {
            energy +=
                joint.stiffness *
                std::pow((point(joint.a, joint.anchor_a) - point(joint.b, joint.anchor_b)).norm() -
                             joint.length,
                         2) /
                2;
        }
        return {energy, momentum};
    }

    // NaN for what no peer keeps: the energy ledger and pin forces.
    double channel(const std::string& name) const {
        const std::string owner = name.substr(0, name.find('.')),
                          what = name.substr(owner.size() + 1),
                          stem = what.substr(0, what.find('.'));
        const int axis = std::clamp(what.back() - 'x', 0, 2);
        if (name == "world.energy.total") {
            return energy_and_momentum().first;
        }
        if (owner == "world" && stem == "angular_momentum") {
            return energy_and_momentum().second[axis];
        }
        if ((owner == "world" && stem == "energy") || stem == "pin_force") {
            return NAN;
        }
        for (int i = 0; i < int(scene.cloths.size()); ++i) {
            if (scene.cloths[i].name != owner || stem != "center_of_mass") {
                continue;
            }
            double moment = 0, mass = 0;
            int k = 0;
            for (double m : scene.cloths[i].masses) {
                moment += m * engine->node(i, k++)[axis], mass += m;
            }
            return moment / mass / scaled.scale;
        }
        for (int i = 0; i < int(scene.bodies.size()); ++i) {
            if (scene.bodies[i].name != owner) {
                continue;
            }
            const State s = state(i);
            const Vector up = s.turn * Vector::UnitZ();
            if (stem == "position") {
                return scene.bodies[i].origin(s)[axis];
            }
            if (stem == "center_of_mass") {
                return s.center[axis];
            }
            if (stem == "velocity") {
                return s.velocity[axis];
            }
            if (stem == "angular_velocity") {
                return s.omega[axis];
            }
            if (stem == "axis") {
                return up[axis];
            }
            if (stem == "speed") {
                return s.velocity.norm();
            }
            if (stem == "spin") {
                return s.omega.dot(up);
            }
            if (stem == "tilt") {
                return std::atan2(up.head<2>().norm(), up.z());
            }
        }
        throw std::runtime_error("no such channel: " + name);
    }
};

void run(const std::string& path, Options options) {
    const double rate = options.number("rate", 60),
                 steps = std::ceil(1 / (rate * options.step) - 1e-6);
    options.step = 1 / (rate * steps); // shortened so that every sample falls on a step
    Simulation simulation(path, options);
    std::vector<std::string> channels;
    std::istringstream list(options.text("channels", ""));
    for (std::string name; std::getline(list, name, ',');) {
        channels.push_back(name);
    }
    std::printf("time,%s\n", list.str().c_str());
    for (long k = 0; k <= std::lround(options.number("duration", 1) * rate); ++k) {
        for (int i = 0; k && i < steps; ++i) {
            simulation.step();
        }
        std::printf("%.15g", k / rate);
        for (const std::string& name : channels) {
            std::printf(",%.15g", simulation.channel(name));
        }
        std::puts("");
    }
}

double peak_megabytes() {
    std::ifstream status("/proc/self/status");
    double kilobytes = 0;
    for (std::string word; status >> word;) {
        if (word == "VmHWM:") {
            status >> kilobytes;
        }
    }
    return kilobytes / 1024;
}

void bench(const std::string& path, const Options& options) {
    Simulation simulation(path, options);
    const Scene& scene = simulation.scene;
    const double energy = simulation.energy_and_momentum().first,
                 limit = options.number("limit", INFINITY);
    const long wanted = std::lround(options.number("duration", 1) / options.step);
    const auto began = std::chrono::steady_clock::now();
    const std::clock_t cpu = std::clock();
    auto wall = [&] {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    };
    long steps = 0;
    for (; steps < wanted && wall() < limit; ++steps) {
        simulation.step();
    }
    nlohmann::ordered_json report{{"cpu_s", double(std::clock() - cpu) / CLOCKS_PER_SEC},
                                  {"wall_s", wall()},
                                  {"step", options.step},
                                  {"simulated_s", steps * options.step},
                                  {"finished", steps == wanted},
                                  {"peak_mb", peak_megabytes()}};

    const std::vector<State> states = simulation.states();
    Eigen::AlignedBox3d arena; // escaped: below z = 0, or beside all the fixed bodies
    for (const Body& body : scene.bodies) {
        const Vector half = body.kind == Kind::plane
                                ? Vector::Constant(1e9)
                                : Vector(body.start.turn.matrix().cwiseAbs() * body.half);
        if (body.motion != Motion::dynamic) {
            arena.extend(body.start.center - half).extend(body.start.center + half);
        }
    }
    arena.min().z() = 0, arena.max().z() = INFINITY;
    int escaped = 0, count = 0, top = -1;
    double squares = 0, gap = 0;
    for (int i = 0; i < int(states.size()); ++i) {
        if (scene.bodies[i].motion != Motion::dynamic) {
            continue;
        }
        ++count, squares += states[i].velocity.squaredNorm();
        escaped += !states[i].center.allFinite() ||
                   (!arena.isEmpty() && !arena.contains(states[i].center));
        if (top < 0 || scene.bodies[i].start.center.z() > scene.bodies[top].start.center.z()) {
            top = i;
        }
    }
    for (const Joint& joint : scene.joints) {
        if (joint.type != "spring") {
            gap = std::max(gap, std::abs((simulation.point(joint.a, joint.anchor_a) -
                                          simulation.point(joint.b, joint.anchor_b))
                                             .norm() -
                                         joint.length));
        }
    }
    report.update({{"bodies", count},
                   {"escaped", escaped},
                   {"max_penetration_m", deepest_overlap(scene, states)},
                   {"max_joint_gap_m", gap},
                   {"rms_speed", std::sqrt(squares / count)},
                   {"energy_start", energy},
                   {"energy_end", simulation.energy_and_momentum().first}});
    if (top >= 0) {
        report.update({{"top_drift_m",
                        (states[top].center - scene.bodies[top].start.center).head<2>().norm()},
                       {"top_height_m", states[top].center.z()}});
    }
    std::puts(report.dump().c_str());
}
} // namespace

int main(int count, char** words) try {
    const std::string command = count > 2 && count % 2 ? words[1] : "";
    if (command != "run" && command != "bench") {
        throw std::runtime_error(usage);
    }
    Options options;
    for (int i = 3; i < count; i += 2) {
        options.given[std::string(words[i]).substr(2)] = words[i + 1];
    }
    const std::map<std::string, Tuning> tunings{
        {"stock", Tuning::stock}, {"game", Tuning::game}, {"exact", Tuning::exact}};
    options.tuning = tunings.at(options.text("tuning", command == "run" ? "exact" : "game"));
    options.step = options.number("step", options.tuning == Tuning::exact ? 1e-4 : stock_step);
    if (!(options.step > 0 && options.number("rate", 1) > 0)) {
        throw std::runtime_error("--step and --rate must be positive");
    }
    command == "run" ? run(words[2], options) : bench(words[2], options);
} catch (const CannotExpress& reason) {
    std::fprintf(stderr, "cannot express: %s\n", reason.what());
    return 3;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
