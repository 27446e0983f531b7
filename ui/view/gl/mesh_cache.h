#pragma once

#include "ui/drawing/figure.h"

#include <QOpenGLBuffer>

#include <map>

namespace polhode::ui {

/// A figure's mesh in OpenGL's memory. A vertex is a position, a normal, an outward direction, a
/// colour and a place in the texture.
struct GpuMesh {
    QOpenGLBuffer vertices{QOpenGLBuffer::VertexBuffer};
    QOpenGLBuffer triangles{QOpenGLBuffer::IndexBuffer};
    QOpenGLBuffer wires{QOpenGLBuffer::IndexBuffer};
    int triangleIndices = 0;
    int wireIndices = 0;
    std::weak_ptr<const Figure> figure;

    /// Replaces the vertices of a live mesh.
    void stream(const LiveVertices& live);
};

class MeshCache {
public:
    GpuMesh& meshOf(const std::shared_ptr<const Figure>& figure, int segments);
    /// Frees the meshes of figures that are gone. Call it before each picture.
    void sweep();

private:
    std::map<std::pair<const Figure*, int>, GpuMesh> meshes_;
};

} // namespace polhode::ui
