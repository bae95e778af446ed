//! The vertex format that both of the board's shaders read: a position and five vectors.

use bevy::asset::RenderAssetUsages;
use bevy::math::{Vec3, Vec4};
use bevy::mesh::{Indices, Mesh, MeshVertexAttribute, PrimitiveTopology, VertexFormat};

/// Each shader says what it keeps in them.
pub const VECTORS: [MeshVertexAttribute; 5] =
    [vector("First", 0), vector("Second", 1), vector("Third", 2), vector("Fourth", 3), vector("Fifth", 4)];

const fn vector(name: &'static str, index: u64) -> MeshVertexAttribute {
    MeshVertexAttribute::new(name, 0xfa70_0000 + index, VertexFormat::Float32x4)
}

#[derive(Default)]
pub struct MeshBuilder {
    positions: Vec<Vec3>,
    vectors: [Vec<Vec4>; 5],
    indices: Vec<u32>,
}

impl MeshBuilder {
    /// A convex polygon.
    pub fn polygon<const CORNERS: usize>(&mut self, corners: [(Vec3, [Vec4; 5]); CORNERS]) {
        let first = self.positions.len() as u32;
        self.indices.extend((2..CORNERS as u32).flat_map(|corner| [first, first + corner - 1, first + corner]));
        for (position, vectors) in corners {
            self.positions.push(position);
            self.vectors.iter_mut().zip(vectors).for_each(|(list, vector)| list.push(vector));
        }
    }

    pub fn build(mut self) -> Mesh {
        // Bevy cannot upload a mesh with no vertices.
        if self.positions.is_empty() {
            self.polygon([(Vec3::ZERO, [Vec4::ZERO; 5]); 3]);
        }
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_indices(Indices::U32(self.indices));
        VECTORS
            .into_iter()
            .zip(self.vectors)
            .fold(mesh, |mesh, (attribute, list)| mesh.with_inserted_attribute(attribute, list))
    }
}
