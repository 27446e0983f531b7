#pragma once

#include "physics/scene/formula/formulas.h"
#include "physics/scene/things.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace polhode {

/// "red.velocity.x"
std::string channelName(const Scene& scene, const Channel& channel);

/// Reads "a.spin,b.spin". Names may hold commas and dots, so the longest that fits wins.
/// Throws `InputError`.
std::vector<Channel> parseChannels(const Scene& scene, std::string_view list);

/// Throws `InputError` unless each charted channel reads back from its name, as a file holds it.
void checkCharts(const Scene& scene);

/// Takes off the charts what its subject lacks, such as the angle of a joint that was a hinge.
void dropUnknownChannels(Scene& scene);

std::vector<Channel> allChannels(const Scene& scene);

/// The scene's own charts, or else spin, velocity and energy of the moving bodies among
/// `selection`; with none of those, of the first few in the scene. Velocity is charted by the
/// components that can change, or as "Speed" for tops and where those would be too many. A soft
/// body has no spin, so where all are soft the first chart is of height.
std::vector<ChartSettings> chartsOf(const Scene& scene, std::span<const Id> selection = {});

} // namespace polhode
