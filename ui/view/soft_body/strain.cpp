#include "ui/view/soft_body/strain.h"

#include "physics/scene/soft_body/soft_mesh.h"
#include "ui/kit/plot/scale.h"

#include <algorithm>

namespace polhode::ui {
namespace {

/// Well above the rounding of a sample's nodes, which would otherwise be coloured.
constexpr double finestStrainScale = 1e-3;
/// A scale is given up when the greatest strain falls below this share of it.
constexpr double leastShareOfStrainScale = 0.2;
constexpr int springsPerStrainOutlier = 20;
/// A ribbon's width as a fraction of its length, clamped to the pixel widths below.
constexpr float ribbonShare = 0.12F;
constexpr float thinnestRibbonPixels = 1.2F;
constexpr float widestRibbonPixels = 3.5F;

Eigen::Vector3f strainInk(double share) {
    const Eigen::Vector3f slack(0.62F, 0.63F, 0.65F);
    const Eigen::Vector3f full =
        share < 0 ? Eigen::Vector3f(0.08F, 0.38F, 0.95F) : Eigen::Vector3f(0.93F, 0.13F, 0.1F);
    return slack + static_cast<float>(std::min(std::abs(share), 1.0)) * (full - slack);
}

double strainOfSpring(const SoftSpring& spring, const SoftSample& sample) {
    return (sample.offsets[spring.b] - sample.offsets[spring.a]).norm() / spring.restLength - 1;
}

} // namespace

QColor strainColor(double share) {
    const Eigen::Vector3f ink = strainInk(share);
    return QColor::fromRgbF(ink.x(), ink.y(), ink.z());
}

double highStrainIn(const SoftSample& sample) {
    std::vector<double> strains{0};
    for (const SoftSpring& spring : sample.mesh->springs) {
        strains.push_back(std::abs(strainOfSpring(spring, sample)));
    }
    const auto high = strains.end() - 1 - std::ssize(strains) / springsPerStrainOutlier;
    std::ranges::nth_element(strains, high);
    return *high;
}

double strainScaleFor(double greatest, double present) {
    if (greatest <= present && greatest > leastShareOfStrainScale * present) {
        return present;
    }
    return roundStep(std::max(greatest, finestStrainScale));
}

LiveMesh ribbonsOf(const SoftMesh& mesh) {
    LiveMesh topology;
    for (std::uint32_t first = 0; first < 4 * mesh.springs.size(); first += 4) {
        topology.triangles.push_back({first, first + 1, first + 2});
        topology.triangles.push_back({first + 2, first + 1, first + 3});
    }
    return topology;
}

std::vector<LiveVertex> ribbonVertices(const SoftSample& sample, const Camera& camera,
                                       double scale) {
    const Eigen::Vector3f back = camera.back().cast<float>();
    const auto pixel = static_cast<float>(camera.pixelSizeAt(sample.centerOfMass));
    std::vector<LiveVertex> all;
    all.reserve(4 * sample.mesh->springs.size());
    for (const SoftSpring& spring : sample.mesh->springs) {
        const Eigen::Vector3f along = sample.offsets[spring.b] - sample.offsets[spring.a];
        const float width =
            std::max(thinnestRibbonPixels * pixel,
                     std::min(ribbonShare * along.norm(), widestRibbonPixels * pixel));
        const Eigen::Vector3f side = width / 2 * along.cross(back).normalized();
        const Eigen::Vector3f ink = strainInk(strainOfSpring(spring, sample) / scale);
        for (const int node : {spring.a, spring.b}) {
            all.push_back({.position = sample.offsets[node] - side, .color = ink});
            all.push_back({.position = sample.offsets[node] + side, .color = ink});
        }
    }
    return all;
}

} // namespace polhode::ui
