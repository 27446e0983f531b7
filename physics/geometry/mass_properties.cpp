#include "physics/geometry/mass_properties.h"

namespace polhode {
namespace {

/// The parallel-axis term for a unit mass at `offset`.
Mat3 pointInertia(const Vec3& offset) {
    return offset.squaredNorm() * Mat3::Identity() - offset * offset.transpose();
}

} // namespace

MassProperties MassProperties::placed(const Pose& pose) const {
    const Mat3 turn = pose.orientation.toRotationMatrix();
    return {mass, pose.toWorld(center), turn * inertia * turn.transpose()};
}

MassProperties MassProperties::operator+(const MassProperties& other) const {
    const double total = mass + other.mass;
    if (total == 0) {
        return {};
    }
    const Vec3 shared = (mass * center + other.mass * other.center) / total;
    return {total, shared,
            inertia + mass * pointInertia(center - shared) + other.inertia +
                other.mass * pointInertia(other.center - shared)};
}

MassProperties centredSolid(double volume, const Vec3& meanSquares) {
    const Vec3 moments = volume * (Vec3::Constant(meanSquares.sum()) - meanSquares);
    return {volume, Vec3::Zero(), moments.asDiagonal()};
}

MassProperties ellipsoidSolid(const Vec3& radii) {
    return centredSolid(4 * pi / 3 * radii.prod(), radii.cwiseAbs2() / 5);
}

/// Over a height z, a disc of radius r adds pi r^2 dz to the volume and pi r^4 / 4 dz to the
/// integral of x^2. On a cone's band and a sphere's alike r^2 is quadratic in z, so three of
/// Gauss's points give every integral exactly.
MassProperties unitMassProperties(const Profile& profile) {
    const double spread = std::sqrt(0.15);
    const std::array<Vec2, 3> gauss{Vec2(0.5 - spread, 5.0 / 18), Vec2(0.5, 8.0 / 18),
                                    Vec2(0.5 + spread, 5.0 / 18)};
    double volume = 0;
    double moment = 0;
    Vec3 squares = Vec3::Zero();
    for (const ProfileEdge& edge : profile) {
        for (const Vec2& node : gauss) {
            const Vec2 point = edge.from + node.x() * (edge.to - edge.from);
            const double z = point.y();
            const double r2 = edge.ballCenter
                                  ? square(edge.ballRadius()) - square(z - *edge.ballCenter)
                                  : square(point.x());
            const double slice = pi * r2 * node.y() * (edge.to.y() - edge.from.y());
            volume += slice;
            moment += slice * z;
            squares += slice * Vec3(r2 / 4, r2 / 4, z * z);
        }
    }
    if (volume <= 0) {
        return {};
    }
    const Vec3 center(0, 0, moment / volume);
    return centredSolid(volume, squares / volume - center.cwiseAbs2()).placed({center});
}

MassProperties unitMassProperties(const Polytope& polytope) {
    std::vector<std::array<int, 3>> triangles;
    for (const Polytope::Face& face : polytope.faces) {
        for (std::size_t i = 2; i < face.corners.size(); ++i) {
            triangles.push_back({face.corners[0], face.corners[i - 1], face.corners[i]});
        }
    }
    return unitMassProperties(polytope.vertices, triangles);
}

/// A sum of signed tetrahedra from one apex. With corners 0, a, b, c and s = a + b + c, the
/// integral of x x' over one is V / 20 (a a' + b b' + c c' + s s').
void MassIntegral::add(const Vec3& a, const Vec3& b, const Vec3& c, double weight) {
    Mat3 corners;
    corners << a, b, c;
    corners.colwise() -= apex_;
    const Vec3 sum = corners.rowwise().sum();
    const double part = weight * corners.col(0).dot(corners.col(1).cross(corners.col(2))) / 6;
    volume_ += part;
    moment_ += part / 4 * sum;
    squares_ += part / 20 * (corners * corners.transpose() + sum * sum.transpose());
}

MassProperties MassIntegral::result() const {
    if (volume_ <= 0) {
        return {};
    }
    const Vec3 center = moment_ / volume_;
    const Mat3 squares = squares_ - volume_ * center * center.transpose();
    return {volume_, apex_ + center, squares.trace() * Mat3::Identity() - squares};
}

MassProperties unitMassProperties(std::span<const Vec3> vertices,
                                  std::span<const std::array<int, 3>> triangles) {
    MassIntegral integral(vertices.empty() ? Vec3::Zero() : vertices.front());
    for (const auto& [a, b, c] : triangles) {
        integral.add(vertices[a], vertices[b], vertices[c], 1);
    }
    return integral.result();
}

} // namespace polhode
