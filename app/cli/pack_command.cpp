#include "app/cli/commands.h"
#include "physics/io/file_bytes.h"
#include "physics/io/scene_file.h"

#include <ostream>

namespace polhode::cli {

void packCommand(const SceneOptions& source, std::ostream& out) {
    withScene(source, [&](Scene scene) {
        packAssets(scene);
        const std::string text = formatScene(scene);
        checkFileSize("packed", text.size());
        out << text;
    });
}

} // namespace polhode::cli
