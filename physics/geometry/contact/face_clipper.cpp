#include "physics/geometry/contact/face_clipper.h"

#include <algorithm>

namespace polhode {
namespace {

enum class Meeting : Feature { CornerOfA, CornerOfB, Crossing, Along };

/// Points closer than this (m) are one.
constexpr double samePoint = 5 * seamTolerance;

/// Edges that meet at a smaller sine than this have no definite crossing.
constexpr double leastCrossingSine = 1e-6;

/// Round sides that cross at an angle of sine s rock on each other with an effective radius r /
/// s^2. One contact point cannot support so flat a curve for a whole stride, so up to this sine the
/// two ends of the overlap are added as well.
constexpr double sideBySideSine = 0.5;

/// Two rims are crossed as circles only while both face the normal this squarely.
constexpr double levelRimCosine = 0.99;

/// Packs a feature id: 2 bits for the kind of meeting, 14 for each solid's vertex or edge, and 2
/// for the place on it.
Feature featureOf(Meeting meeting, std::uint32_t ofA, std::uint32_t ofB, std::uint32_t place = 0) {
    constexpr std::uint32_t partMask = 0x3fff;
    return static_cast<Feature>(meeting) << 30U | (ofA & partMask) << 16U | (ofB & partMask) << 2U |
           place;
}

} // namespace

FaceClipper::Outline::Outline(const SupportFace& whole, const Vec3& normal, std::vector<Side>& room)
    : face(whole) {
    // A facet's corners run counter-clockwise about its own normal.
    const double facing = face.isFlat() ? face.normal.dot(normal) : 1;
    const Vec3 up = facing > 0 ? normal : Vec3(-normal);
    if (face.isFlat()) {
        slope = (1 / std::abs(facing)) * face.normal;
    }
    const std::size_t count = face.edgeCount();
    room.resize(std::max(room.size(), count));
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3& from = face.corners[i].point;
        const Vec3 inward = up.cross(cornerAfter(i) - from);
        room[i] = {inward, inward.dot(from), inward.squaredNorm()};
    }
    sides = std::span(room).first(count);
}

bool FaceClipper::Outline::encloses(const Vec3& point) const {
    if (face.kind == SupportFace::Kind::Disc) {
        return (point - face.centre).squaredNorm() <= square(face.radius + seamTolerance);
    }
    return std::ranges::all_of(sides, [&](const Side& side) {
        const double depth = side.depthOf(point);
        return depth >= 0 || square(depth) <= square(seamTolerance) * side.scale;
    });
}

FaceClipper::FaceClipper(const SupportFace& a, const SupportFace& b, const Vec3& normal,
                         double least, double margin, Manifold& manifold)
    : a_(a), b_(b), outlineA_(a, normal, sideRoom()[0]), outlineB_(b, normal, sideRoom()[1]),
      normal_(normal), least_(least), margin_(margin), manifold_(manifold) {}

std::array<std::vector<FaceClipper::Side>, 2>& FaceClipper::sideRoom() {
    thread_local std::array<std::vector<Side>, 2> room;
    return room;
}

FaceClipper::Edge FaceClipper::edgeOf(const SupportFace& supportFace, std::size_t i) {
    const SupportFace::Corner& from = supportFace.corners[i];
    const SupportFace::Corner& to =
        supportFace.corners[i + 1 < supportFace.corners.size() ? i + 1 : 0];
    // The same edge has the same name and direction from either of its faces.
    const auto& [low, high] =
        std::minmax(from, to, [](const auto& p, const auto& q) { return p.id < q.id; });
    return {low.point, high.point - low.point, low.id * 127 + high.id};
}

Vec3 FaceClipper::ontoPlane(const SupportFace& flat, const Vec3& point) const {
    return point + flat.normal.dot(flat.centre - point) / flat.normal.dot(normal_) * normal_;
}

void FaceClipper::add(const ContactPoint& point) {
    smallest_ = std::min(smallest_, point.gap);
    if (point.gap <= margin_ &&
        std::ranges::none_of(manifold_.points(), [&](const ContactPoint& known) {
            return (known.position - point.position).squaredNorm() < square(samePoint);
        })) {
        manifold_.add(point);
    }
}

void FaceClipper::addPair(const Vec3& one, const Vec3& other, bool oneIsOnA, Feature feature) {
    const double gap = normal_.dot(one - other) * (oneIsOnA ? 1 : -1);
    add({(one + other) / 2, normal_, std::max(gap, least_), feature});
}

void FaceClipper::addCornersOf(const SupportFace& own, const Outline& other) {
    if (!other.face.isFlat()) {
        return;
    }
    const bool ofA = &own == &a_;
    for (const SupportFace::Corner& corner : own.corners) {
        const double gap = other.gapTo(corner.point);
        if (isFar(gap)) {
            continue;
        }
        if (const Vec3 opposite = corner.point + (ofA ? -gap : gap) * normal_;
            other.encloses(opposite)) {
            add({(corner.point + opposite) / 2, normal_, std::max(gap, least_),
                 featureOf(ofA ? Meeting::CornerOfA : Meeting::CornerOfB, corner.id, 0,
                           corner.quarter),
                 corner.spoke});
        }
    }
}

void FaceClipper::addCorners() {
    addCornersOf(a_, outlineB_);
    const bool sameRim = a_.kind == SupportFace::Kind::Disc && b_.kind == SupportFace::Kind::Disc &&
                         manifold_.size() == 4;
    if (!sameRim) {
        addCornersOf(b_, outlineA_);
    }
}

void FaceClipper::cross(const Edge& ofA, const Edge& ofB) {
    const double area = normal_.dot(ofA.span.cross(ofB.span));
    if (square(area) <=
        square(leastCrossingSine) * ofA.span.squaredNorm() * ofB.span.squaredNorm()) {
        return;
    }
    const Vec3 across = normal_.cross(ofB.from - ofA.from);
    const double alongA = across.dot(ofB.span) / area;
    const double alongB = across.dot(ofA.span) / area;
    if (alongA >= 0 && alongA <= 1 && alongB >= 0 && alongB <= 1) {
        addPair(ofA.from + alongA * ofA.span, ofB.from + alongB * ofB.span, true,
                featureOf(Meeting::Crossing, ofA.id, ofB.id));
    }
}

// An edge with both ends well to one side of the other's line cannot cross it.
void FaceClipper::crossEdgesOfSecond(std::size_t edgeOfA) {
    const Side& own = outlineA_.sides[edgeOfA];
    const auto straddles = [](const Side& side, double from, double to) {
        return from * to <= square(samePoint) * side.scale;
    };
    double from = own.depthOf(b_.corners[0].point);
    for (std::size_t j = 0; j < outlineB_.sides.size(); ++j) {
        const Side& other = outlineB_.sides[j];
        const double to = own.depthOf(outlineB_.cornerAfter(j));
        if (straddles(own, from, to) && straddles(other, other.depthOf(a_.corners[edgeOfA].point),
                                                  other.depthOf(outlineA_.cornerAfter(edgeOfA)))) {
            cross(edgeOf(a_, edgeOfA), edgeOf(b_, j));
        }
        from = to;
    }
}

void FaceClipper::crossRim(const SupportFace& edged, const SupportFace& disc) {
    for (std::size_t i = 0; i < edged.edgeCount(); ++i) {
        const Edge edge = edgeOf(edged, i);
        const Vec3 from = ontoPlane(disc, edge.from);
        const Vec3 span = ontoPlane(disc, edge.from + edge.span) - from;
        const double middle = (disc.centre - from).dot(span) / span.squaredNorm();
        const double chord =
            square(disc.radius) - (from + middle * span - disc.centre).squaredNorm();
        for (std::uint32_t end = 0; chord > 0 && end < 2; ++end) {
            const double share =
                middle + (end == 0 ? -1 : 1) * std::sqrt(chord / span.squaredNorm());
            if (share >= 0 && share <= 1) {
                addPair(edge.from + share * edge.span, from + share * span, &edged == &a_,
                        featureOf(Meeting::Crossing, edge.id, disc.corners[0].id, 1 + end));
            }
        }
    }
}

void FaceClipper::crossRims() {
    if (std::min(-a_.normal.dot(normal_), b_.normal.dot(normal_)) < levelRimCosine) {
        return;
    }
    const Vec3 apart = ontoPlane(a_, b_.centre) - a_.centre;
    const double distance = apart.norm();
    if (distance <= samePoint) {
        return;
    }
    const double along =
        (square(distance) + square(a_.radius) - square(b_.radius)) / (2 * distance);
    const double chord = square(a_.radius) - square(along);
    for (std::uint32_t end = 0; chord > 0 && end < 2; ++end) {
        const Vec3 aside = (end == 0 ? -1 : 1) * std::sqrt(chord) * a_.normal.cross(apart);
        const Vec3 onA = a_.centre + (along * apart + aside) / distance;
        if (const Vec3 onB = ontoPlane(b_, onA);
            (onB - b_.centre).norm() <= b_.radius + samePoint) {
            addPair(onA, onB, true,
                    featureOf(Meeting::Crossing, a_.corners[0].id, b_.corners[0].id, 1 + end));
        }
    }
}

void FaceClipper::addCrossings() {
    const bool discA = a_.kind == SupportFace::Kind::Disc;
    const bool discB = b_.kind == SupportFace::Kind::Disc;
    if (discA && discB) {
        crossRims();
    } else if (discA || discB) {
        crossRim(discA ? b_ : a_, discA ? a_ : b_);
    }
    for (std::size_t i = 0; i < outlineA_.sides.size() && !outlineB_.sides.empty(); ++i) {
        if (!b_.isFlat() || !isFar(outlineB_.gapTo(a_.corners[i].point)) ||
            !isFar(outlineB_.gapTo(outlineA_.cornerAfter(i)))) {
            crossEdgesOfSecond(i);
        }
    }
}

// Each edge stands for a round side, so the gap and the normal at an end are those between the
// two sides' axes there.
void FaceClipper::addSideBySide(const Edge& ofA, const Edge& ofB) {
    const double radiusA = a_.kind == SupportFace::Kind::Edge ? a_.radius : 0;
    const double radiusB = b_.kind == SupportFace::Kind::Edge ? b_.radius : 0;
    const auto shareOf = [](const Edge& edge, const Vec3& point) {
        return (point - edge.from).dot(edge.span) / edge.span.squaredNorm();
    };
    const auto [low, high] =
        std::minmax({shareOf(ofA, ofB.from), shareOf(ofA, ofB.from + ofB.span)});
    for (std::uint32_t end = 0; low < 1 && high > 0 && end < 2; ++end) {
        const Vec3 onA =
            ofA.from + (end == 0 ? std::max(low, 0.0) : std::min(high, 1.0)) * ofA.span;
        const Vec3 onB = ofB.from + shareOf(ofB, onA) * ofB.span;
        const Feature feature = featureOf(Meeting::Along, ofA.id, ofB.id, end);
        const Vec3 between = onA - onB + (radiusA + radiusB) * normal_;
        if (radiusA + radiusB > 0 && between.dot(normal_) > 0) {
            const Vec3 normal = between.normalized();
            const double gap = std::max(between.norm() - radiusA - radiusB, least_);
            add({onA + radiusA * normal_ - (radiusA + gap / 2) * normal, normal, gap, feature});
        } else if (perpendicularPart(between, normal_).norm() < seamTolerance) {
            addPair(onA, onB, true, feature);
        }
    }
}

void FaceClipper::addParallelEdges() {
    if (a_.kind != SupportFace::Kind::Edge && b_.kind != SupportFace::Kind::Edge) {
        return;
    }
    for (std::size_t i = 0; i < a_.edgeCount(); ++i) {
        for (std::size_t j = 0; j < b_.edgeCount(); ++j) {
            const Edge ofA = edgeOf(a_, i);
            const Edge ofB = edgeOf(b_, j);
            if (ofA.span.cross(ofB.span).norm() <
                sideBySideSine * ofA.span.norm() * ofB.span.norm()) {
                addSideBySide(ofA, ofB);
            }
        }
    }
}

} // namespace polhode
