// Reads a .polhode file, and measures overlaps without any engine's help.
#include "adapter.h"

#include <Eigen/Eigenvalues>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>
#include <random>

namespace {
using Json = nlohmann::json;

Vector vector(const Json& from, const char* key, const Vector& fallback = Vector::Zero()) {
    if (!from.contains(key)) {
        return fallback;
    }
    const auto v = from[key].get<std::array<double, 3>>();
    return {v[0], v[1], v[2]};
}

Vector moments_per_mass(Kind kind, const Vector& half) {
    const Vector squares = half.cwiseAbs2(), others = Vector::Constant(squares.sum()) - squares;
    const double r = half.x(), h = half.z(), across = r * r / 4 + h * h / 3;
    if (kind == Kind::box) {
        return others / 3;
    }
    if (kind == Kind::cylinder) {
        return {across, across, r * r / 2};
    }
    if (kind != Kind::capsule) {
        return others / 5;
    }
    const double tube = h / (h + 2 * r / 3),
                 side = tube * across + (1 - tube) * (0.4 * r * r + h * h + 0.75 * h * r);
    return {side, side, (0.4 + 0.1 * tube) * r * r};
}

// Sets kind and half, and moves `origin` where a box stands in for the shape.
void read_shape(const Json& shape, bool slab, Body& body, Vector& origin) {
    const std::string type = shape.at("type");
    const double r = shape.value("radius", 0.0);
    auto set = [&](Kind kind, const Vector& half) { body.kind = kind, body.half = half; };
    if (type == "sphere") {
        set(Kind::sphere, {r, r, r});
    } else if (type == "box") {
        set(Kind::box, vector(shape, "size") / 2);
    } else if (type == "cylinder" || type == "capsule") {
        set(type == "capsule" ? Kind::capsule : Kind::cylinder,
            {r, r, shape.value("height", 0.0) / 2});
    } else if (type == "ellipsoid") {
        set(Kind::ellipsoid, vector(shape, "radii"));
    } else if (type == "bowl") {
        set(Kind::bowl, {r, r, shape.value("depth", 0.0)});
    } else if (type == "plane" && !slab && body.motion == Motion::fixed) {
        set(Kind::plane, Vector::Zero());
    } else if (type == "plane") {
        set(Kind::box, Vector(1, 1, 0.125) * (body.motion == Motion::fixed ? 8 : 0.5));
        origin -= body.start.turn * Vector(0, 0, body.half.z());
    } else if (type == "segment") { // a thin plate; `planar` is not enforced, as nothing pushes out
                                    // of the plane
        const Vector from = vector(shape, "from"), to = vector(shape, "to");
        set(Kind::box, {(to - from).norm() / 2, 0.5, 1e-3});
        body.start.turn = Turn::FromTwoVectors(Vector::UnitX(), to - from);
        origin += (from + to) / 2 - body.start.turn * Vector(0, 0, body.half.z());
    } else {
        throw std::runtime_error("no adapter code for the shape " + type);
    }
    body.parabolic = shape.value("profile", "") == "parabolic";
}

Body read_body(const Json& from, bool slab, double scale) {
    const Json rigid = from.value("rigidbody", Json{{"motion", "static"}}),
               material = from.value("material", Json::object());
    const std::string motion = rigid.value("motion", "dynamic");
    const auto q = from.value("orientation", std::array<double, 4>{1, 0, 0, 0});
    Body body;
    body.name = from.at("name");
    body.collides = from.value("collider", true);
    body.motion = motion == "static"      ? Motion::fixed
                  : motion == "kinematic" ? Motion::kinematic
                                          : Motion::dynamic;
    body.start.turn = Turn(q[0], q[1], q[2], q[3]).normalized();
    Vector origin = vector(from, "position");
    read_shape(from.at("shape"), slab, body, origin);
    body.half *= scale;
    body.offset = scale * vector(rigid, "center_of_mass");
    body.start.center = scale * origin + body.start.turn * body.offset;
    body.start.velocity = scale * vector(rigid, "velocity");
    body.start.omega = vector(rigid, "angular_velocity");
    body.mass = rigid.value("mass", 1.0);
    body.principal.setIdentity();
    if (!rigid.contains("inertia")) {
        body.moments = body.mass * moments_per_mass(body.kind, body.half);
    } else if (rigid["inertia"][0].is_number()) {
        body.moments = scale * scale * vector(rigid, "inertia");
    } else {
        Eigen::Matrix3d tensor;
        for (int i = 0; i < 9; ++i) {
            tensor(i) = rigid["inertia"][i / 3][i % 3];
        }
        const Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solved(tensor);
        body.moments = scale * scale * solved.eigenvalues();
        body.principal =
            Turn(Eigen::Matrix3d(solved.eigenvectors() * solved.eigenvectors().determinant()));
    }
    body.friction = material.value("friction", 0.5);
    body.static_friction = material.value("static_friction", body.friction);
    body.restitution = material.value("restitution", 0.0);
    body.patch_radius = scale * material.value("patch_radius", 0.0);
    body.drag = rigid.value("drag_coefficient", 0.0);
    body.spin_drag = rigid.value("spin_drag", 0.0);
    body.angular_damping = scale * scale * rigid.value("angular_damping", 0.0);
    return body;
}

Cloth read_cloth(const Json& from, double scale) {
    if (from.contains("drag_coefficient")) {
        throw CannotExpress("wind load on the pins of a cloth");
    }
    const int n = from.at("nodes")[0];
    const double side = from.at("size")[0], mass = from.at("mass"),
                 stiffness = from.at("stiffness");
    if (from["nodes"][1] != n || from["size"][1] != side || from.at("pinned") != "top") {
        throw std::runtime_error("no adapter code for this cloth");
    }
    Cloth cloth{from.at("name"),
                {},
                {},
                {},
                n,
                from.value("damping_ratio", 0.0) * M_PI * std::sqrt(stiffness / mass)};
    auto share = [n](int i) { return i == 0 || i == n - 1 ? 0.5 : 1; };
    for (int row = 0; row < n; ++row) {
        for (int column = 0; column < n; ++column) {
            const int i = row * n + column;
            cloth.nodes.push_back(
                scale * (vector(from, "position") +
                         side * Vector(column / (n - 1.0) - 0.5, 0, 0.5 - row / (n - 1.0))));
            cloth.masses.push_back(mass * share(row) * share(column) / ((n - 1) * (n - 1)));
            if (row) {
                cloth.edges.push_back({i - n, i, stiffness * share(column)});
            }
            if (row && column) {
                cloth.edges.push_back({i - 1, i, stiffness * share(row)});
            }
        }
    }
    return cloth;
}

// How far the shape extends from its origin along a unit direction in its own frame.
double reach(const Body& body, const Vector& n) {
    const Vector along = body.half.cwiseProduct(n);
    if (body.kind == Kind::box) {
        return along.lpNorm<1>();
    }
    if (body.kind == Kind::cylinder) {
        return along.head<2>().norm() + std::abs(along.z());
    }
    return body.kind == Kind::capsule ? body.half.x() + std::abs(along.z()) : along.norm();
}

// The shortest move that parts two convex bodies, searched for only while it is above `known`.
double overlap(const Body& a, const State& sa, const Body& b, const State& sb, double known) {
    const Eigen::Matrix3d ra = sa.turn.matrix(), rb = sb.turn.matrix();
    const Vector apart = b.origin(sb) - a.origin(sa);
    if (a.kind == Kind::plane) {
        return reach(b, rb.transpose() * ra.col(2)) - apart.dot(ra.col(2));
    }
    double least = INFINITY;
    Vector best = Vector::UnitZ();
    auto consider = [&](Vector n) {
        if (least <= known || n.norm() < 1e-9) {
            return;
        }
        n.normalize();
        const double depth =
            reach(a, ra.transpose() * n) + reach(b, rb.transpose() * n) - std::abs(apart.dot(n));
        if (depth < least) {
            least = depth, best = n;
        }
    };
    consider(apart);
    for (int i = 0; i < 3; ++i) {
        consider(ra.col(i)), consider(rb.col(i));
        for (int k = 0; k < 3; ++k) {
            consider(ra.col(i).cross(rb.col(k)));
        }
    }
    std::minstd_rand random;
    std::normal_distribution<double> normal;
    for (double spread = 2; spread > 1e-5 && least > known; spread *= 0.9995) {
        consider(best + spread * Vector{normal(random), normal(random), normal(random)});
    }
    return least;
}
} // namespace

double Body::height(double x, double y) const {
    const double rim2 = half.x() * half.x(), depth = half.z(), r2 = std::min(x * x + y * y, rim2),
                 big = (rim2 + depth * depth) / (2 * depth);
    return parabolic ? depth * r2 / rim2 : big - std::sqrt(big * big - r2);
}

Vector Body::bowl_point(int column, int row, int cells) const {
    const double x = half.x() * (2.0 * column / cells - 1), y = half.x() * (2.0 * row / cells - 1);
    return {x, y, height(x, y)};
}

std::pair<Vector, Turn> Body::tangent(const Body& rider, const Vector& rider_origin,
                                      const Vector& rider_axis) const {
    const double r = rider.half.x(), d = 1e-5 * half.x();
    Vector n = Vector::UnitZ(), p;
    for (int i = 0; i < 10; ++i) {
        p = rider_origin - start.center;
        p -= rider.kind == Kind::sphere ? Vector(r * n)
                                        : rider.half.z() * rider_axis +
                                              r * (n - n.dot(rider_axis) * rider_axis).normalized();
        n = Vector(height(p.x() - d, p.y()) - height(p.x() + d, p.y()),
                   height(p.x(), p.y() - d) - height(p.x(), p.y() + d), 2 * d)
                .normalized();
    }
    return {start.center + Vector(p.x(), p.y(), height(p.x(), p.y())),
            Turn::FromTwoVectors(Vector::UnitZ(), n)};
}

double Scene::smallest() const {
    double least = scale;
    for (const Body& body : bodies) {
        if (body.motion == Motion::dynamic) {
            least = std::min(least, body.half.minCoeff());
        }
    }
    return least;
}

Vector Scene::start_point(int body, const Vector& local) const {
    return body < 0
               ? local
               : Vector(bodies[body].origin(bodies[body].start) + bodies[body].start.turn * local);
}

Scene read_scene(const std::string& path, const Options& options, double scale) {
    const Json file = Json::parse(std::ifstream(path)), world = file.value("world", Json::object());
    Scene scene{scale * vector(world, "gravity", {0, 0, -9.81}),
                scale * vector(world, "wind"),
                world.value("air_density", 0.0) / std::pow(scale, 3),
                scale,
                {},
                {},
                {}};
    std::map<std::string, int> index{{"", -1}};
    for (const Json& body : file.at("bodies")) {
        index[body.at("name")] = scene.bodies.size();
        scene.bodies.push_back(read_body(body, options.number("slab", 0), scale));
    }
    for (const Json& from : file.value("joints", Json::array())) {
        Joint joint{from.at("type"),
                    index.at(from.at("a")),
                    index.at(from.value("b", "")),
                    scale * vector(from, "anchor_a"),
                    scale * vector(from, "anchor_b"),
                    vector(from, "axis"),
                    scale * from.value("rest_length", 0.0),
                    from.value("stiffness", 0.0),
                    from.value("damping", 0.0)};
        if (joint.type == "rod") {
            joint.length = (scene.start_point(joint.a, joint.anchor_a) -
                            scene.start_point(joint.b, joint.anchor_b))
                               .norm();
        } else if (joint.type != "ball" && joint.type != "hinge" && joint.type != "spring") {
            throw std::runtime_error("no adapter code for the joint " + joint.type);
        }
        scene.joints.push_back(joint);
    }
    for (const Json& cloth : file.value("soft_bodies", Json::array())) {
        scene.cloths.push_back(read_cloth(cloth, scale));
    }
    return scene;
}

double deepest_overlap(const Scene& scene, const std::vector<State>& states) {
    struct Bound {
        Vector at;
        double radius;
        int body;
    };
    std::vector<Bound> moving, fixed;
    double widest = 0, deepest = 0;
    for (int i = 0; i < int(states.size()); ++i) {
        const Body& body = scene.bodies[i];
        const Bound bound{body.origin(states[i]),
                          body.kind == Kind::sphere
                              ? body.half.x()
                              : body.half.norm() + (body.kind == Kind::capsule) * body.half.x(),
                          i};
        if (!body.collides || body.kind == Kind::bowl || !bound.at.allFinite()) {
            continue;
        }
        (body.motion == Motion::dynamic ? moving : fixed).push_back(bound);
        if (body.motion == Motion::dynamic) {
            widest = std::max(widest, bound.radius);
        }
    }
    std::sort(moving.begin(), moving.end(),
              [](const Bound& a, const Bound& b) { return a.at.x() < b.at.x(); });
    auto measure = [&](int a, int b) {
        deepest = std::max(deepest, overlap(scene.bodies[a], states[a], scene.bodies[b], states[b],
                                            deepest + 1e-9));
    };
    for (auto a = moving.begin(); a != moving.end(); ++a) {
        for (const Bound& ground : fixed) {
            measure(ground.body, a->body);
        }
        for (auto b = a + 1; b != moving.end() && b->at.x() < a->at.x() + 2 * widest; ++b) {
            if ((a->at - b->at).norm() < a->radius + b->radius) {
                measure(a->body, b->body);
            }
        }
    }
    return deepest;
}
