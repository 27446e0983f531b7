// What the peer adapters share: the scene as read from a .polhode file, and the engine interface.
#pragma once
#include <Eigen/Geometry>

#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

using Vector = Eigen::Vector3d;
using Turn = Eigen::Quaterniond;

// The peer has no way to say what the scene says. Exit status 3.
struct CannotExpress : std::runtime_error {
    using runtime_error::runtime_error;
};

enum class Kind { plane, sphere, box, cylinder, capsule, ellipsoid, bowl };
enum class Motion { fixed, kinematic, dynamic };
// stock: nothing changed. game: stock step, solver and margins, but no sleep, damping or caps.
// exact: for accuracy.
enum class Tuning { stock, game, exact };

struct State {
    Vector center; // of mass
    Turn turn;     // of the shape's frame
    Vector velocity, omega;
};

struct Body {
    std::string name;
    Kind kind;
    Vector half; // half extents; round shapes (r, r, half the straight part); a bowl (r, r, depth)
    bool parabolic, collides;
    Motion motion;
    State start;
    Vector offset; // centre of mass in the shape's frame
    double mass;
    Vector moments; // principal, along the axes of `principal` in the shape's frame
    Turn principal;
    double friction, static_friction, restitution, patch_radius, drag, spin_drag, angular_damping;

    Vector origin(const State& state) const { return state.center - state.turn * offset; }
    Eigen::Matrix3d inertia() const {
        return principal.matrix() * moments.asDiagonal() * principal.matrix().transpose();
    }
    // For a bowl: its height, a corner of its mesh, and the plane that touches it under a ball or a
    // cylinder's rim.
    double height(double x, double y) const;
    Vector bowl_point(int column, int row, int cells) const;
    std::pair<Vector, Turn> tangent(const Body& rider, const Vector& rider_origin,
                                    const Vector& rider_axis) const;
};

struct Joint {
    std::string type;
    int a, b;                        // b is -1 for the world
    Vector anchor_a, anchor_b, axis; // anchors in each shape's frame, the axis in a's
    double length, stiffness, damping;
};

// A square sheet of point masses and edge springs in the xz plane, hung by its top row (the first).
struct Cloth {
    struct Edge {
        int a, b;
        double stiffness;
    };
    std::string name;
    std::vector<Vector> nodes;
    std::vector<double> masses;
    std::vector<Edge> edges;
    int pinned;
    double damping; // 1/s
};

struct Scene {
    Vector gravity, wind;
    double air_density;
    double scale; // engine units per metre
    std::vector<Body> bodies;
    std::vector<Joint> joints;
    std::vector<Cloth> cloths;

    double smallest() const; // half extent of the thinnest moving body
    Vector start_point(int body, const Vector& local) const;
};

struct Options {
    std::map<std::string, std::string> given;
    Tuning tuning;
    double step;

    // No peer has a smooth bowl. With --smooth 1 the adapter lends it one, for the scene's last
    // body only.
    bool smooth() const { return number("smooth", 0); }
    std::string text(const std::string& key, const std::string& fallback) const {
        return given.count(key) ? given.at(key) : fallback;
    }
    double number(const std::string& key, double fallback) const {
        return given.count(key) ? std::stod(given.at(key)) : fallback;
    }
};

struct Engine {
    virtual ~Engine() = default;
    virtual void step() = 0;
    virtual State state(int body) = 0;
    virtual void push(int body, const Vector& force,
                      const Vector& torque) = 0; // for the next step only
    virtual void set_friction(int body, double friction) = 0;
    virtual Vector node(int cloth, int index) = 0;
    virtual bool has_springs() const { return false; }
};

// Each adapter defines these two.
extern const double stock_step;
std::unique_ptr<Engine> make_engine(const Scene& scene, const Options& options);

Scene read_scene(const std::string& path, const Options& options, double scale);
double deepest_overlap(const Scene& scene, const std::vector<State>& states);
