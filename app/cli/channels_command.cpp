#include "app/cli/commands.h"
#include "physics/run/channels.h"

#include <ostream>
#include <utility>

namespace polhode::cli {

void channelsCommand(const SceneOptions& source, std::ostream& out) {
    withScene(source, [&](const Scene& scene) {
        // Finding a thing by its id is a search, so that is done once for all its channels.
        std::optional<Id> subject;
        std::string name;
        SubjectKind kind{};
        for (const Channel& channel : allChannels(scene)) {
            if (std::exchange(subject, channel.subject) != channel.subject) {
                name = nameOf(scene, channel.subject);
                kind = quantityOf(scene, channel)->subject;
            }
            const Quantity& quantity =
                *std::ranges::find_if(quantityTable(), [&](const Quantity& row) {
                    return row.subject == kind && row.key == channel.quantity;
                });
            out << name << '.' << channel.quantity << '\t' << siSymbol(quantity.dimension) << '\t'
                << quantity.sentence << '\n';
        }
    });
}

} // namespace polhode::cli
