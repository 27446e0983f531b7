// A ball is measured by its centre. Otherwise the flat faces are tried as separating planes, which
// settles most contacts exactly; GJK and EPA find the normal of the rest.
#include "physics/geometry/contact/solid_contact.h"

#include "physics/geometry/contact/crossed_edges.h"
#include "physics/geometry/contact/epa.h"
#include "physics/geometry/contact/face_clipper.h"
#include "physics/geometry/contact/gjk.h"
#include "physics/geometry/contact/nearest.h"
#include "physics/geometry/contact/round_sides.h"
#include "physics/geometry/contact/zonoid.h"

#include <algorithm>

namespace polhode {
namespace {

/// With more faces than this, GJK is quicker than trying each.
constexpr std::size_t mostFacesTried = 32;

/// cos 30 deg. Two level faces that differ by more meet at a corner.
constexpr double cornerCosine = 0.866;

/// A face gives the normal if its contact points are as near as its plane, to this fraction of the
/// gap.
constexpr double faceAgreement = 0.1;
constexpr double gapRounding = 1e-9;

// As shares of the smaller solid's size.
constexpr double standOff = 1e-4;     ///< at which GJK measures solids that touch
constexpr double shallowDepth = 1e-2; ///< beyond which the last normal is not trusted
constexpr double faceDepth = 0.05;    ///< beyond which a face is not trusted
constexpr double polishedShift = 1e-6;
constexpr int maxPolishes = 8;
constexpr double roughStandOff = 5e-3;
constexpr double roughPolishedShift = 1e-3;

bool agrees(double found, double least) {
    return found <= least + gapRounding + faceAgreement * std::abs(least);
}

const Ring* ballOf(const Solid& solid) {
    const auto* revolved = solid.as<Revolved>();
    return revolved != nullptr && revolved->isBall() ? revolved->rings.data() : nullptr;
}

/// The separating axis test over the face normals of two solids.
struct FaceSearch {
    double leastUsefulGap; ///< under which a face is neither level, nor agrees with the guess
    Vec3 widest = Vec3::Zero();
    double widestGap = -infinity;
    const Solid* owner = nullptr; ///< of the widest
    /// The normal of a face that the other solid touches to within `seamTolerance`. It is preferred
    /// to any other, which prevents ghost contacts with the edges of a flush neighbour.
    Vec3 level = Vec3::Zero();
    double levelGap = -infinity;
    bool cornerToCorner = false;

    /// `sign` is 1 if `own` is the second of the pair, and -1 if it is the first.
    void tryFace(const Solid& own, const Solid& other, double sign, const Vec3& local,
                 double offset) {
        const Vec3 outward = own.place.rotation * local;
        const double gap = outward.dot(other.farthest(-outward) - own.place.position) - offset;
        if (gap > widestGap) {
            widestGap = gap;
            widest = sign * outward;
            owner = &own;
        }
        if (std::abs(gap) <= seamTolerance) {
            cornerToCorner = cornerToCorner ||
                             (levelGap > -infinity && sign * level.dot(outward) < cornerCosine);
            if (gap > levelGap) {
                levelGap = gap;
                level = sign * outward;
            }
        }
    }

    /// A face's gap is at most the height over it of `witness`, which is any point of the other
    /// solid. So most faces are ruled out with no search.
    void tryFaces(const Solid& own, const Solid& other, const Vec3& witness, double sign,
                  double margin) {
        const Vec3 point = own.place.toLocal(witness);
        const auto consider = [&](const Vec3& normal, double offset) {
            if (normal.dot(point) - offset >= leastUsefulGap) {
                tryFace(own, other, sign, normal, offset);
            }
        };
        if (const auto* polytope = own.as<Polytope>()) {
            const auto& faces = polytope->faces;
            for (std::size_t i = 0;
                 faces.size() <= mostFacesTried && i < faces.size() && widestGap <= margin; ++i) {
                consider(faces[i].normal, faces[i].offset);
            }
        } else if (const auto* revolved = own.as<Revolved>()) {
            const auto& rings = revolved->rings;
            if (rings.front().radius > 0) {
                consider(-Vec3::UnitZ(), -rings.front().z);
            }
            if (rings.back().radius > 0) {
                consider(Vec3::UnitZ(), rings.back().z);
            }
        }
    }
};

/// Returns the smallest gap of any point.
double clipFaces(const Solid& a, const Solid& b, const Vec3& normal, double gap, bool acrossFace,
                 double margin, Manifold& manifold) {
    thread_local SupportFace ofA;
    thread_local SupportFace ofB;
    findSupportFace(a, -normal, ofA);
    findSupportFace(b, normal, ofB);
    FaceClipper shared(ofA, ofB, normal, gap, margin, manifold);
    shared.addCorners();
    if (!acrossFace) {
        shared.addParallelEdges();
    }
    shared.addCrossings();
    manifold.axis = normal;
    return shared.smallestGap();
}

// GJK gives no normal for solids that touch. Separating them slightly along the true normal keeps
// their closest points, so separating along an estimate and running GJK improves the estimate.
Separation polish(const Solid& a, const Solid& b, Separation found, double margin) {
    const double size = std::min(a.size, b.size);
    const bool rough = a.precision == Precision::Rough;
    for (int i = 0; i < maxPolishes; ++i) {
        const double pull = std::max(0.0, (rough ? roughStandOff : standOff) * size - found.gap);
        const auto next = nearestPoints(a, b, pull * found.normal, found.normal, margin);
        if (!next) {
            break;
        }
        const double moved = pull * (next->normal - found.normal).norm();
        found = *next;
        if (moved <= (rough ? roughPolishedShift : polishedShift) * size || found.gap > margin) {
            break;
        }
    }
    return found;
}

/// Replaces a capsule by its core segment, and returns its radius. Any other solid stays as it is,
/// and gives 0.
double reduceToCore(Solid& solid, Polytope& segment) {
    const auto* revolved = solid.as<Revolved>();
    if (revolved == nullptr || revolved->rings.size() != 2) {
        return 0;
    }
    const Ring& lower = revolved->rings.front();
    const Ring& upper = revolved->rings.back();
    if (lower.rounding == 0 || lower.rounding != upper.rounding) {
        return 0;
    }
    segment.vertices.assign({Vec3(0, 0, lower.z), Vec3(0, 0, upper.z)});
    solid.geometry = &segment;
    return lower.rounding;
}

// Cores stay apart when the solids touch, and GJK reaches a segment in a few steps.
std::optional<Separation> separationOfCores(Solid a, Solid b, const Vec3& guess, double margin) {
    thread_local std::array<Polytope, 2> segments;
    const double ofA = reduceToCore(a, segments[0]);
    const double ofB = reduceToCore(b, segments[1]);
    if (ofA + ofB == 0) {
        return std::nullopt;
    }
    const auto found = nearestPoints(a, b, Vec3::Zero(), guess, margin + ofA + ofB);
    if (!found || found->gap < (ofA + ofB) / 2) {
        return std::nullopt;
    }
    return Separation{found->normal, found->gap - ofA - ofB,
                      found->point + (ofB - ofA) / 2 * found->normal};
}

Separation separationOf(const Solid& a, const Solid& b, Vec3 normal, double gap, double margin) {
    const double size = std::min(a.size, b.size);
    const double deep = -std::min(shallowDepth * size, a.trustedDepth);
    if (a.precision == Precision::Rough) {
        if (const auto found = separationOfZonoids(a, b, normal, -deep)) {
            return *found;
        }
    }
    if (const auto found = separationOfCores(a, b, normal, margin)) {
        return *found;
    }
    for (const auto closedForm : {separationOfEdges, separationOfRoundSides}) {
        if (const auto found = closedForm(a, b, normal);
            found && found->gap >= std::max(deep, gap - gapRounding)) {
            return *found;
        }
    }
    if (gap < deep) {
        if (const auto apart = nearestPoints(a, b, Vec3::Zero(), normal, margin)) {
            if (apart->gap > standOff * size) {
                return *apart;
            }
            normal = apart->normal;
        } else if (const Vec3 out = penetrationNormal(a, b); gapAlong(a, b, out) > gap) {
            normal = out;
        }
        gap = gapAlong(a, b, normal);
    }
    const Solid& smaller = a.size < b.size ? a : b;
    return polish(a, b, {normal, gap, smaller.farthest(&smaller == &a ? Vec3(-normal) : normal)},
                  margin);
}

void collideOnLevel(const Solid& a, const Solid& b, const FaceSearch& faces, double margin,
                    Manifold& manifold) {
    const double smallest = clipFaces(a, b, faces.level, faces.levelGap, true, margin, manifold);
    manifold.clearance = std::min(manifold.clearance, std::max(faces.widestGap, 0.0));
    if (smallest <= 2 * seamTolerance || faces.widestGap > 2 * seamTolerance) {
        return;
    }
    // A round solid may touch just beyond the face's edge. It is supported as if the face extended
    // there.
    const Separation found = separationOf(a, b, faces.level, faces.levelGap, 2 * seamTolerance);
    if (found.gap <= 2 * seamTolerance) {
        manifold.add({found.point, faces.level, found.gap, nearestPointFeature});
    }
}

/// Whether the widest face is the end of a solid that narrows behind it, as a cone does.
bool narrowsBehindWidest(const Solid& b, const FaceSearch& faces) {
    const auto* revolved = faces.owner != nullptr ? faces.owner->as<Revolved>() : nullptr;
    if (revolved == nullptr || revolved->sides.empty()) {
        return false;
    }
    const std::vector<Vec2>& sides = revolved->sides;
    const double rise = faces.widest.dot(faces.owner->place.rotation.col(2));
    return (rise > 0) == (faces.owner == &b) ? sides.front().y() < 0 : sides.back().y() > 0;
}

/// A direction in which to part two solids, which does not depend on any guess.
Vec3 freshNormal(const Solid& a, const Solid& b, const Vec3& start, double margin) {
    const auto apart = nearestPoints(a, b, Vec3::Zero(), start, margin);
    return apart ? apart->normal : penetrationNormal(a, b);
}

/// Returns whether the face normals alone decided the contact.
bool collideAcrossFace(const Solid& a, const Solid& b, const FaceSearch& faces, double guessedGap,
                       double margin, Manifold& manifold) {
    if (faces.widestGap > margin || faces.cornerToCorner) {
        manifold.clearance = std::max(faces.widestGap, 0.0);
        manifold.axis = faces.widest;
        return true;
    }
    if (faces.levelGap > -infinity) {
        collideOnLevel(a, b, faces, margin, manifold);
        return true;
    }
    const double gap = faces.widestGap;
    // A point under a face need not be in the solid, if that narrows beneath it.
    const double trusted = std::min(faceDepth * std::min(a.size, b.size), a.trustedDepth);
    const bool credible = gap >= 0 || (gap > -trusted && agrees(guessedGap, gap));
    if (credible && agrees(clipFaces(a, b, faces.widest, gap, true, margin, manifold), gap)) {
        manifold.clearance = std::min(manifold.clearance, std::max(gap, 0.0));
        return true;
    }
    manifold.clear();
    return false;
}

} // namespace

void collideBall(const Vec3& centre, double radius, const Solid& other, double sign, double margin,
                 Manifold& manifold) {
    const Nearest nearest = nearestOn(other, centre);
    const double gap = nearest.distance - radius;
    manifold.clearance = gap;
    if (gap <= margin) {
        manifold.add({centre - (radius + gap / 2) * nearest.normal, sign * nearest.normal, gap, 0});
    }
}

void collideSolids(const Solid& a, const Solid& b, double margin, Manifold& manifold) {
    if (const Ring* ball = ballOf(a)) {
        collideBall(a.centre, ball->rounding, b, 1, margin, manifold);
        return;
    }
    if (const Ring* ball = ballOf(b)) {
        collideBall(b.centre, ball->rounding, a, -1, margin, manifold);
        return;
    }
    Vec3 guess = manifold.axis.isZero() ? Vec3((a.centre - b.centre).normalized()) : manifold.axis;
    guess = guess.isZero() ? Vec3::UnitZ() : guess;
    const Vec3 onA = a.farthest(-guess);
    const Vec3 onB = b.farthest(guess);
    double guessedGap = guess.dot(onA - onB);
    if (guessedGap > margin) {
        manifold.clearance = guessedGap;
        return;
    }
    FaceSearch faces{std::min(guessedGap, 0.0) / (1 - faceAgreement) - 2 * seamTolerance};
    faces.tryFaces(b, a, onA, 1, margin);
    faces.tryFaces(a, b, onB, -1, margin);
    // What is just behind the base of a cone may be outside its slope, or much nearer to that.
    if (faces.widestGap < -seamTolerance &&
        faces.widestGap > -faceDepth * std::min(a.size, b.size) &&
        agrees(guessedGap, faces.widestGap) && narrowsBehindWidest(b, faces)) {
        const Vec3 normal = freshNormal(a, b, guess, margin);
        if (const double gap = gapAlong(a, b, normal); gap > guessedGap) {
            guess = normal;
            guessedGap = gap;
        }
    }
    if (collideAcrossFace(a, b, faces, guessedGap, margin, manifold)) {
        return;
    }
    const bool byFace = faces.widestGap > guessedGap;
    const Separation found = separationOf(a, b, byFace ? faces.widest : guess,
                                          std::max(faces.widestGap, guessedGap), margin);
    manifold.axis = found.normal;
    if (found.gap <= margin &&
        !agrees(clipFaces(a, b, found.normal, found.gap, false, margin, manifold), found.gap)) {
        manifold.add({found.point, found.normal, found.gap, nearestPointFeature});
    }
    manifold.clearance = std::min(manifold.clearance, found.gap);
}

} // namespace polhode
