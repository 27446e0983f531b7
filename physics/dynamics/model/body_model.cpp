#include "physics/dynamics/model/body_model.h"

#include "physics/core/error.h"
#include "physics/dynamics/model/tip.h"
#include "physics/scene/rigid_thing.h"
#include "physics/shapes/shapes.h"

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

/// Offsets (m) and tilts (rad) below this are rounding: the piece is on its body's axis.
constexpr double onAxisTolerance = 1e-12;

/// A sheet or a wire counts as no thinner than this share of its reach.
constexpr double thinnestShare = 0.125;

Sweep sweepOf(const Collider& collider) {
    const Transform& place = collider.placement;
    if (collider.isBall()) {
        const Vec3 centre = place.toWorld(collider.bounds.center());
        return {centre.norm(), centre.head<2>().norm()};
    }
    const Bounds box = place.enclose(collider.bounds);
    const Vec3 corner = box.min().cwiseAbs().cwiseMax(box.max().cwiseAbs());
    const bool round = std::visit(
        []<class Geometry>(const Geometry&) {
            return std::is_same_v<Geometry, Revolved> || std::is_same_v<Geometry, Plane> ||
                   std::is_same_v<Geometry, BowlFloor> || std::is_same_v<Geometry, Band> ||
                   std::is_same_v<Geometry, Skirt>;
        },
        collider.geometry);
    if (round && place.rotation.col(2).head<2>().norm() < onAxisTolerance) {
        // Spin only carries its axis round, however wide it is.
        const double offAxis = place.position.head<2>().norm();
        const double aside = offAxis < onAxisTolerance ? 0 : offAxis;
        const double radius =
            collider.bounds.min().cwiseAbs().cwiseMax(collider.bounds.max().cwiseAbs()).y();
        return {math::hypot(radius + aside, corner.z()), aside};
    }
    return {corner.norm(), corner.head<2>().norm()};
}

void setMass(BodyModel& model, const MassProperties& mass) {
    model.mass = mass.mass;
    model.center = mass.center;
    if (mass.mass > 0) {
        model.rotor = Rotor(mass.inertia);
    }
}

void setDrag(BodyModel& model, double dragCoefficient, double spinDrag,
             double liftCoefficient = 0) {
    const double r = model.silhouette.reach;
    model.drag = {dragCoefficient / 2, spinDrag * math::pow(r, 5) / 2,
                  liftCoefficient * pi * r * r * r / 2};
}

/// Moves the pieces into the frame of the centre of mass, and measures them.
void finishPieces(BodyModel& model, const World& world) {
    std::vector<Bounds> boxes;
    double curvatureRadius = 0;
    for (Piece& piece : model.pieces) {
        Collider& collider = piece.collider;
        collider.placement.position -= model.center;
        boxes.push_back(collider.placement.enclose(collider.bounds));
        model.bounds.extend(boxes.back());
        const Sweep sweep = sweepOf(collider);
        model.sweep = {std::max(model.sweep.tilting, sweep.tilting),
                       std::max(model.sweep.spinning, sweep.spinning)};
        model.radius = std::max(model.radius,
                                sweep.tilting + (collider.isBall() ? collider.halfThickness : 0));
        curvatureRadius =
            std::max(curvatureRadius, collider.isBall() ? sweep.tilting : rollingRadius(collider));
    }
    model.pieceTree.build(boxes);
    model.isBall = model.pieces.size() == 1 && model.pieces[0].collider.isBall() &&
                   boxes[0].center().isZero(0);
    if (model.mass > 0) {
        const double weight = model.mass * world.gravity.norm();
        model.rockingRate = std::sqrt(weight * curvatureRadius / model.rotor.smallestMoment());
    }
}

Silhouette topSilhouette(const Top& top) {
    const auto sideOf = [](const TopPart& part) { return 2 * radiusOf(part) * heightOf(part); };
    const TopPart& driver = top.driver.part;
    return drumSilhouette(radiusOf(top),
                          sideOf(top.layer.part) + sideOf(top.disc.part) +
                              (driver.radius + tipRadius(top.driver)) * driver.height);
}

/// `firsts` has the first piece of each part, and then their number.
void addEnvelopes(const Top& top, std::span<const int> firsts, BodyModel& model) {
    // `radiusOf` may be short by 1 part in 20,000.
    constexpr double radiusRoom = 1.0001;
    const Vec2 axis = -model.center.head<2>();
    for (std::size_t i = 0; const auto& [part, base] : stackOf(top)) {
        const double radius = radiusRoom * radiusOf(*part);
        Envelope envelope{model.pieces[firsts[i]].collider, firsts[i]};
        if (part->shape) {
            envelope.collider =
                makeCollider(Revolved({{base, radius}, {base + heightOf(*part), radius}}),
                             {Mat3::Identity(), -model.center});
        }
        for (int piece = firsts[i]; piece < firsts[i + 1]; ++piece) {
            envelope.sectors.push_back(sectorOf(model.pieces[piece].collider, axis, radius));
        }
        model.envelopes.push_back(std::move(envelope));
        ++i;
    }
    // The axis itself goes round the centre of mass.
    model.sweep.enveloped = std::max(model.sweep.spinning - axis.norm(), 0.0);
}

std::vector<Collider> collidersOfPart(const StackedPart& stacked, std::size_t piecesTaken) {
    const auto& [part, base] = stacked;
    if (!part->shape) {
        return {
            makeCollider(Revolved({{base, part->radius}, {base + part->height, part->radius}}))};
    }
    if (!(volumeOf(*part) > 0)) {
        throw InputError("", "the shape of a part fills no space");
    }
    Shape solid = *part->shape;
    if (auto* blades = std::get_if<Bladed>(&solid)) {
        blades->bore = 0; // a real top's screw fills it, and its many pieces slow a fallen top
    }
    return collidersOf(Compound{{{solid, shapePose(*part, base)}}}, piecesTaken);
}

} // namespace

BodyModel compileRigid(const Body& body, const World& world, bool hasMedium,
                       std::size_t piecesTaken) {
    BodyModel model;
    setMass(model, massProperties(body));
    if (body.collides) {
        std::vector<Collider> colliders = collidersOf(body.physicalShape(), piecesTaken);
        model.pieces.reserve(colliders.size());
        for (Collider& collider : colliders) {
            model.pieces.push_back({std::move(collider), body.material});
        }
    }
    if (model.mass > 0) {
        model.linearDamping = body.rigidbody->linearDamping;
        model.angularDamping = body.rigidbody->angularDamping;
        model.charge = body.rigidbody->charge;
        if (hasMedium) {
            model.silhouette = silhouetteOf(body.physicalShape());
            setDrag(model, dragCoefficient(body), body.rigidbody->spinDrag,
                    body.rigidbody->liftCoefficient);
        }
    }
    finishPieces(model, world);
    return model;
}

BodyModel compileRigid(const Top& top, const World& world, bool /*hasMedium*/,
                       std::size_t piecesTaken) {
    BodyModel model{.isTop = true};
    setMass(model, massProperties(top));

    const Driver& driver = top.driver;
    TipModel tip = tipOf(top, world.gravity.norm());
    tip.rings.push_back({driver.part.height, driver.part.radius});
    model.pieces.push_back({makeCollider(Revolved(std::move(tip.rings))),
                            {.friction = driver.friction,
                             .restitution = driver.restitution,
                             .patchRadius = tip.patchRadius,
                             .rollingDamping = driver.rollingDamping}});
    const std::array stack = stackOf(top);
    std::vector<int> firsts{0, 1};
    for (const StackedPart& stacked : std::span(stack).subspan(1)) {
        for (Collider& collider : collidersOfPart(stacked, piecesTaken + model.pieces.size())) {
            model.pieces.push_back({std::move(collider),
                                    {.friction = top.layer.friction,
                                     .restitution = top.layer.restitution,
                                     .rollingFriction = top.layer.rollingFriction}});
        }
        firsts.push_back(static_cast<int>(model.pieces.size()));
    }
    for (Piece& piece : std::span(model.pieces).subspan(firsts[2])) {
        piece.blades =
            top.layer.part.shape ? Blades() : Blades{top.layer.attack, top.layer.attackSpread};
    }
    if (top.arcade) {
        model.arcade = {*top.arcade, tipRadius(driver)};
        model.pieces.front().glides = true;
    }
    model.silhouette = topSilhouette(top);
    setDrag(model, top.layer.dragCoefficient, top.layer.spinDrag);
    finishPieces(model, world);
    if (top.layer.part.shape || top.disc.part.shape) {
        addEnvelopes(top, firsts, model);
    }
    return model;
}

bool areCopies(const Body& first, const Body& second) {
    const auto atRest = [](std::optional<Rigidbody> rigidbody) {
        if (rigidbody) {
            rigidbody->velocity = rigidbody->angularVelocity = Vec3::Zero();
        }
        return rigidbody;
    };
    return first.collides == second.collides && first.material == second.material &&
           first.physicalShape() == second.physicalShape() &&
           atRest(first.rigidbody) == atRest(second.rigidbody);
}

double BodyModel::size() const {
    if (isBall) {
        return radius;
    }
    if (pieces.empty()) {
        return mass > 0 ? std::sqrt(rotor.inertia().trace() / (2 * mass)) : 0;
    }
    return std::max(bounds.sizes().minCoeff() / 2, thinnestShare * radius);
}

} // namespace polhode
