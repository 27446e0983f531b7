#include "app/cli/commands.h"
#include "physics/run/channels.h"
#include "physics/scene/things.h"

#include <ostream>

namespace polhode::cli {

void channelsCommand(const SceneOptions& source, std::ostream& out) {
    withScene(source, [&](const Scene& scene) {
        for (const Channel& channel : allChannels(scene)) {
            const Quantity& quantity = *quantityOf(scene, channel);
            out << channelName(scene, channel) << '\t' << siSymbol(quantity.dimension) << '\t'
                << quantity.sentence << '\n';
        }
    });
}

} // namespace polhode::cli
