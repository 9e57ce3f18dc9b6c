-- Structure: table
from {{ table }}
