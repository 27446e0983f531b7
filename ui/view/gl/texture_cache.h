#pragma once

#include "physics/geometry/mesh_data.h"

#include <QOpenGLShaderProgram>
#include <QOpenGLTexture>

#include <map>
#include <memory>
#include <string>

namespace polhode::ui {

/// Pictures in OpenGL's memory. One with no bytes is read from its file, and again when that
/// changes.
class TextureCache {
public:
    /// Makes it the program's `picture`. One that cannot be decoded is plain grey.
    void bind(const Picture& picture, QOpenGLShaderProgram& program);
    /// Frees what has not been bound since the last sweep. Call it before each drawing.
    void sweep();

    /// It changes when the picture does.
    static qint64 versionOf(const Picture& picture);

private:
    struct Entry {
        std::unique_ptr<QOpenGLTexture> texture;
        bool used = false;
    };
    std::map<std::pair<std::string, qint64>, Entry> entries_;
};

} // namespace polhode::ui
