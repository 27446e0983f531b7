#pragma once

#include "physics/geometry/mesh_data.h"
#include "ui/view/gl/objects.h"

#include <map>
#include <string>

namespace polhode::ui {

/// Pictures in OpenGL's memory. One with no bytes is read from its file, and again when that
/// changes.
class TextureCache {
public:
    explicit TextureCache(Gl& gl) : gl_(gl) {}

    /// Makes it the shaders' `picture`. One that cannot be decoded is plain grey.
    void bind(const Picture& picture);
    /// Frees what has not been bound since the last sweep. Call it before each drawing.
    void sweep();

    /// It changes when the picture does.
    static qint64 versionOf(const Picture& picture);

private:
    struct Entry {
        GlObject texture{GlObject::Kind::Texture};
        bool used = false;
    };

    Gl& gl_;
    std::map<std::pair<std::string, qint64>, Entry> entries_;
};

} // namespace polhode::ui
